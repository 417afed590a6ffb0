package io.plansim.internal.calcite;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelDistribution;
import org.apache.calcite.rel.RelDistributions;
import org.apache.calcite.rel.metadata.BuiltInMetadata;
import org.apache.calcite.rel.metadata.ChainedRelMetadataProvider;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.MetadataDef;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.ReflectiveRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

/**
 * Answers with a node's own traits, which Calcite's default does only for the operators that it
 * knows.
 */
public final class TraitMetadata {
  public static final RelMetadataProvider PROVIDER =
      ChainedRelMetadataProvider.of(
          List.of(
              ReflectiveRelMetadataProvider.reflectiveSource(
                  new Order(), BuiltInMetadata.Collation.Handler.class),
              ReflectiveRelMetadataProvider.reflectiveSource(
                  new Spread(), BuiltInMetadata.Distribution.Handler.class),
              DefaultRelMetadataProvider.INSTANCE));

  private TraitMetadata() {}

  /** The collation. */
  public static final class Order implements MetadataHandler<BuiltInMetadata.Collation> {
    @Override
    public MetadataDef<BuiltInMetadata.Collation> getDef() {
      return BuiltInMetadata.Collation.DEF;
    }

    public ImmutableList<RelCollation> collations(AbstractRelNode node, RelMetadataQuery query) {
      RelCollation order = node.getTraitSet().getCollation();
      return order == null || order.getFieldCollations().isEmpty()
          ? ImmutableList.of()
          : ImmutableList.of(order);
    }
  }

  /** The distribution. */
  public static final class Spread implements MetadataHandler<BuiltInMetadata.Distribution> {
    @Override
    public MetadataDef<BuiltInMetadata.Distribution> getDef() {
      return BuiltInMetadata.Distribution.DEF;
    }

    public RelDistribution distribution(AbstractRelNode node, RelMetadataQuery query) {
      return Objects.requireNonNullElse(node.getTraitSet().getDistribution(), RelDistributions.ANY);
    }
  }
}
