package io.plansim.calcite;

import io.plansim.Catalog;
import io.plansim.internal.api.Bridge;
import io.plansim.internal.calcite.EstimateHandlers;
import io.plansim.internal.sql.rel.Calcite;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.metadata.ChainedRelMetadataProvider;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

/**
 * Lends Calcite plansim's estimator, which uses the distinct counts, bounds, histograms and keys of
 * a catalog. It answers row counts, distinct row counts and selectivities; all else stays as
 * Calcite has it.
 */
public final class EstimatorMetadata {
  private EstimatorMetadata() {}

  /**
   * The provider, with Calcite's default behind it. Calcite compiles code for each provider, so
   * make one and share it.
   *
   * @param catalog statistics for the tables of these names; any other table is taken as its own
   *     statistic has it
   * @return the provider
   */
  public static RelMetadataProvider provider(Catalog catalog) {
    return ChainedRelMetadataProvider.of(
        List.of(EstimateHandlers.over(Bridge.inner(catalog)), DefaultRelMetadataProvider.INSTANCE));
  }

  /**
   * Has the trees and the planner of a cluster use a provider from now on, on any thread.
   *
   * @param cluster such as that of a tree
   * @param provider from {@link #provider}
   */
  public static void install(RelOptCluster cluster, RelMetadataProvider provider) {
    JaninoRelMetadataProvider compiled = JaninoRelMetadataProvider.of(provider);
    Calcite.keepingMetadata(
        () -> {
          cluster.setMetadataProvider(provider);
          return cluster;
        });
    cluster.setMetadataQuerySupplier(() -> new RelMetadataQuery(compiled));
    cluster.invalidateMetadataQuery();
  }
}
