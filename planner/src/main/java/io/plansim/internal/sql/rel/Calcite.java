package io.plansim.internal.sql.rel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQueryBase;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.RelBuilder;

/** Calcite, set up to keep a query as written. */
public final class Calcite {
  private static final int MOST_DECIMAL_DIGITS = 76;

  /** Safe to share between threads. Its text is UTF-8, whatever the system properties say. */
  public static final RelDataTypeFactory TYPES =
      new SqlTypeFactoryImpl(new WideDecimals()) {
        @Override
        public Charset getDefaultCharset() {
          return UTF_8;
        }
      };

  private static final RexBuilder REX_BUILDER = new RexBuilder(TYPES);
  private static final HepProgram NO_RULES = HepProgram.builder().build();

  /** Turns off each rewrite that a builder would make silently, and with them all metadata. */
  public static final RelBuilder.Config AS_WRITTEN =
      RelBuilder.Config.DEFAULT
          .withSimplify(false)
          .withSimplifyValues(false)
          .withSimplifyLimit(false)
          .withBloat(-1)
          .withAggregateUnique(true)
          .withPruneInputOfAggregate(false)
          .withPushJoinCondition(false);

  private Calcite() {}

  /** A cluster for one query. */
  public static RelOptCluster newCluster() {
    return keepingMetadata(() -> RelOptCluster.create(new HepPlanner(NO_RULES), REX_BUILDER));
  }

  /** Making a cluster resets the metadata provider of its thread, which may be a user's. */
  public static <T> T keepingMetadata(Supplier<T> action) {
    JaninoRelMetadataProvider before = RelMetadataQueryBase.THREAD_PROVIDERS.get();
    try {
      return action.get();
    } finally {
      if (before != null) {
        RelMetadataQueryBase.THREAD_PROVIDERS.set(before);
      }
    }
  }

  private static final class WideDecimals extends RelDataTypeSystemImpl {
    @Override
    public int getMaxPrecision(SqlTypeName typeName) {
      return typeName == SqlTypeName.DECIMAL
          ? MOST_DECIMAL_DIGITS
          : super.getMaxPrecision(typeName);
    }

    @Override
    public int getMaxScale(SqlTypeName typeName) {
      return typeName == SqlTypeName.DECIMAL ? MOST_DECIMAL_DIGITS : super.getMaxScale(typeName);
    }
  }
}
