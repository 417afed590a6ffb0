package io.plansim.internal.engine.clickhouse.read;

import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.GRANULES;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.STREAMS;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.engine.clickhouse.index.Key;
import io.plansim.internal.engine.clickhouse.part.Granules;
import io.plansim.internal.engine.clickhouse.read.ProjectionChoice.Source;
import io.plansim.internal.engine.clickhouse.step.Pipeline;
import io.plansim.internal.engine.clickhouse.step.PipelineStep;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.DecisionKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A read of a MergeTree table, with its filter. */
public final class MergeTreeRead implements PipelineStep {
  private static final DecisionKind PRUNING = DecisionKind.quantity("granules");
  private static final DecisionKind METADATA = DecisionKind.strategy("part metadata");

  /**
   * How a read stands in its query.
   *
   * @param isOnly whether the query has no other, so that the facts about a read are this one's
   * @param hasSmallLimit whether a LIMIT of less than one block stands right above it
   * @param blocks null if they are not reported
   */
  public record Place(boolean isOnly, boolean hasSmallLimit, @Nullable CompressedBlocks blocks) {}

  private final SizedAccess read;
  private final Estimate output;
  private final Place place;
  private final String alias;
  private final ReadStreams streams;
  private final @Nullable LazyFinal merge;

  /** Whether DISTINCT makes the read go in key order. */
  private final boolean isDistinctInOrder;

  public MergeTreeRead(SizedAccess read, Estimate stored, Estimate output, Place place) {
    TableAccess access = read.access();
    this.read = read;
    this.output = output;
    this.place = place;
    this.alias = access.scan.alias();
    this.streams = new ReadStreams(read);
    this.merge = access.scan.modifiers().isFinal() ? new LazyFinal(read, stored, output) : null;
    this.isDistinctInOrder =
        access.demand.kind() == Demand.Kind.DISTINCT
            && new KeyOrder(read.projections().sortKey(), List.of(access.pruning.filter().folded()))
                    .grouped(access.demand.keys())
                > 0;
  }

  @Override
  public void decide(Pipeline pipeline, Reasons why) {
    boolean inOrder = pipeline.readInOrder || isDistinctInOrder;
    pipeline.readInOrder = false;
    if (why.explaining() && PartMetadata.mayAnswer(read)) {
      why.deciding(METADATA, alias, null)
          .assumed("with a full import, the parts' metadata may turn out to answer without a read");
      why.chose("not enough");
    }
    Source source = read.projections().choose(why);
    if (why.explaining()) {
      explainPruning(source, why);
    }
    String finalMerge = merge == null ? "" : merge.choose(why);
    spread(source, pipeline, inOrder, why);
    if (place.isOnly()) {
      why.fact(GRANULES, why.tracedFor(GRANULES, source.granules().count()));
    }
    if (place.blocks() != null) {
      place.blocks().decide(place.isOnly(), why);
    }
    if (why.costing()) {
      StepDraft step = pipeline.addRead(read.access().scan, output, why);
      step.strategy(finalMerge.isEmpty() ? source.use() : finalMerge);
      if (why.explaining()) {
        step.detail(Units.count((double) source.granules().count(), "granule"));
      }
      if (why.explaining() && source.spread().count() > 0) {
        step.detail(inOrder ? "in key order" : Units.count((double) pipeline.streams, "stream"));
      }
      long bytes =
          read.bytesOf(
              Math.round(
                  (double) source.rows()
                      * (1
                          - (double) counted(source)
                              / (double) Math.max(1, source.granules().count()))));
      step.work(step.work().reading(merge == null ? bytes : merge.bytesRead(finalMerge, bytes)));
    }
  }

  /** The granules whose rows are only counted, from the primary index. */
  private long counted(Source source) {
    return read.access().metadata == PartMetadata.WHOLE_GRANULES && source.use().isEmpty()
        ? source.granules().passing()
        : 0;
  }

  private void spread(Source source, Pipeline pipeline, boolean inOrder, Reasons why) {
    Granules granules = source.spread();
    boolean empty = why.traced(granules.count() == 0);
    long count;
    if (empty || (place.hasSmallLimit() && !inOrder)) {
      count = empty ? 0 : 1;
    } else if (inOrder && merge == null) {
      count =
          streams.inOrder(
              granules,
              pipeline.maxThreads,
              read.access().isFiltered() ? RowLimit.ALL : read.access().demand.limit(),
              why);
    } else {
      count = streams.plain(granules, pipeline.maxThreads, !source.use().equals("read"), why);
    }
    pipeline.flowsIn(
        Math.max(1, inOrder ? Math.min(count, pipeline.maxThreads) : count),
        !inOrder && merge == null);
    pipeline.narrowed = !empty && why.traced(count < pipeline.maxThreads);
    if (place.isOnly() && merge == null) {
      why.fact(STREAMS, why.tracedFor(STREAMS, count));
    }
  }

  private void explainPruning(Source source, Reasons why) {
    why.deciding(PRUNING, alias, null);
    Granules granules = source.spread();
    if (source.use().equals("read")) {
      why.remark("of the projection " + source.name());
    }
    for (Granules.Step step : granules.steps()) {
      why.remark(
          "%s %s %s of %s"
              .formatted(
                  step.by(),
                  step.by().endsWith("statistics") ? "leave" : "leaves",
                  Units.count((double) step.after()),
                  Units.count((double) step.before())));
    }
    List<Key> key = read.projections().sortKey();
    if (!granules.dropsAny() && read.access().isFiltered()) {
      why.remark(
          key.isEmpty()
              ? "all: the table has no sort key"
              : "all: the filter rules out no range of " + key.get(0).name());
    }
    if (counted(source) > 0) {
      why.remark(
          "every row of "
              + Units.count((double) counted(source))
              + " of them passes, so those are counted without a read");
    }
    if (place.hasSmallLimit()) {
      why.remark("one stream reads them, and stops at the LIMIT");
    }
    read.granules().doubts().and(granules.doubts()).note(why);
    why.chose(source.granules().count());
  }
}
