package io.plansim.internal.calcite;

import io.plansim.internal.catalog.Catalog;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Intersect;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Minus;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.metadata.BuiltInMetadata;
import org.apache.calcite.rel.metadata.ChainedRelMetadataProvider;
import org.apache.calcite.rel.metadata.MetadataDef;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.ReflectiveRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's metadata handlers over the estimator. Calcite picks a handler by the most specific
 * class among all providers, so each class that its own handlers name needs a method here.
 */
public final class EstimateHandlers {
  private EstimateHandlers() {}

  /** It answers only for the operators that the estimator knows. */
  public static RelMetadataProvider over(Catalog catalog) {
    RelEstimates estimates = new RelEstimates(catalog);
    return ChainedRelMetadataProvider.of(
        List.of(
            ReflectiveRelMetadataProvider.reflectiveSource(
                new Rows(estimates), BuiltInMetadata.RowCount.Handler.class),
            ReflectiveRelMetadataProvider.reflectiveSource(
                new Distinct(estimates), BuiltInMetadata.DistinctRowCount.Handler.class),
            ReflectiveRelMetadataProvider.reflectiveSource(
                new Shares(estimates), BuiltInMetadata.Selectivity.Handler.class)));
  }

  /** Rows. */
  public static final class Rows implements MetadataHandler<BuiltInMetadata.RowCount> {
    private final RelEstimates estimates;

    private Rows(RelEstimates estimates) {
      this.estimates = estimates;
    }

    @Override
    public MetadataDef<BuiltInMetadata.RowCount> getDef() {
      return BuiltInMetadata.RowCount.DEF;
    }

    public Double getRowCount(TableScan node, RelMetadataQuery query) {
      return of(node, query);
    }

    public Double getRowCount(Filter node, RelMetadataQuery query) {
      return of(node, query);
    }

    public Double getRowCount(Project node, RelMetadataQuery query) {
      return of(node, query);
    }

    public Double getRowCount(Calc node, RelMetadataQuery query) {
      return of(node, query);
    }

    public Double getRowCount(Join node, RelMetadataQuery query) {
      return of(node, query);
    }

    public Double getRowCount(Aggregate node, RelMetadataQuery query) {
      return of(node, query);
    }

    public Double getRowCount(Sort node, RelMetadataQuery query) {
      return of(node, query);
    }

    public Double getRowCount(Union node, RelMetadataQuery query) {
      return of(node, query);
    }

    public Double getRowCount(Intersect node, RelMetadataQuery query) {
      return of(node, query);
    }

    public Double getRowCount(Minus node, RelMetadataQuery query) {
      return of(node, query);
    }

    private Double of(RelNode node, RelMetadataQuery query) {
      return estimates.of(node, query).rows();
    }
  }

  /** Groups, among the rows that pass a predicate. */
  public static final class Distinct implements MetadataHandler<BuiltInMetadata.DistinctRowCount> {
    private final RelEstimates estimates;

    private Distinct(RelEstimates estimates) {
      this.estimates = estimates;
    }

    @Override
    public MetadataDef<BuiltInMetadata.DistinctRowCount> getDef() {
      return BuiltInMetadata.DistinctRowCount.DEF;
    }

    public Double getDistinctRowCount(
        TableScan node, RelMetadataQuery query, ImmutableBitSet key, @Nullable RexNode predicate) {
      return of(node, query, key, predicate);
    }

    public Double getDistinctRowCount(
        Filter node, RelMetadataQuery query, ImmutableBitSet key, @Nullable RexNode predicate) {
      return of(node, query, key, predicate);
    }

    public Double getDistinctRowCount(
        Project node, RelMetadataQuery query, ImmutableBitSet key, @Nullable RexNode predicate) {
      return of(node, query, key, predicate);
    }

    public Double getDistinctRowCount(
        Join node, RelMetadataQuery query, ImmutableBitSet key, @Nullable RexNode predicate) {
      return of(node, query, key, predicate);
    }

    public Double getDistinctRowCount(
        Aggregate node, RelMetadataQuery query, ImmutableBitSet key, @Nullable RexNode predicate) {
      return of(node, query, key, predicate);
    }

    public Double getDistinctRowCount(
        Union node, RelMetadataQuery query, ImmutableBitSet key, @Nullable RexNode predicate) {
      return of(node, query, key, predicate);
    }

    private Double of(
        RelNode node, RelMetadataQuery query, ImmutableBitSet key, @Nullable RexNode predicate) {
      return estimates.filtered(node, predicate, query).groups(key.toArray());
    }
  }

  /** The share of rows that pass a predicate. */
  public static final class Shares implements MetadataHandler<BuiltInMetadata.Selectivity> {
    private final RelEstimates estimates;

    private Shares(RelEstimates estimates) {
      this.estimates = estimates;
    }

    @Override
    public MetadataDef<BuiltInMetadata.Selectivity> getDef() {
      return BuiltInMetadata.Selectivity.DEF;
    }

    public Double getSelectivity(
        TableScan node, RelMetadataQuery query, @Nullable RexNode predicate) {
      return of(node, query, predicate);
    }

    public Double getSelectivity(Filter node, RelMetadataQuery query, @Nullable RexNode predicate) {
      return of(node, query, predicate);
    }

    public Double getSelectivity(
        Project node, RelMetadataQuery query, @Nullable RexNode predicate) {
      return of(node, query, predicate);
    }

    public Double getSelectivity(Join node, RelMetadataQuery query, @Nullable RexNode predicate) {
      return of(node, query, predicate);
    }

    public Double getSelectivity(
        Aggregate node, RelMetadataQuery query, @Nullable RexNode predicate) {
      return of(node, query, predicate);
    }

    public Double getSelectivity(Union node, RelMetadataQuery query, @Nullable RexNode predicate) {
      return of(node, query, predicate);
    }

    private Double of(RelNode node, RelMetadataQuery query, @Nullable RexNode predicate) {
      double all = estimates.of(node, query).rows();
      return all == 0 ? 1 : estimates.filtered(node, predicate, query).rows() / all;
    }
  }
}
