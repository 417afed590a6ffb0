package io.plansim.internal.engine.clickhouse.read;

import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.GRANULES;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.STREAMS;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.engine.clickhouse.step.Names;
import io.plansim.internal.engine.clickhouse.step.Pipeline;
import io.plansim.internal.engine.clickhouse.step.PipelineStep;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.DecisionKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A read of a MergeTree table, with its filter. */
public final class MergeTreeRead implements PipelineStep {
  private static final DecisionKind PRUNING = DecisionKind.quantity("granules");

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
  private final @Nullable ProjectionChoice projections;
  private final @Nullable LazyFinal merge;
  private final Granules granules;

  public MergeTreeRead(SizedAccess read, Estimate stored, Estimate output, Place place) {
    TableAccess access = read.access();
    this.read = read;
    this.output = output;
    this.place = place;
    this.alias = access.scan.alias();
    this.projections = access.projections.isEmpty() ? null : new ProjectionChoice(read);
    this.merge = access.scan.modifiers().isFinal() ? new LazyFinal(read, stored, output) : null;
    this.granules = projections == null ? read.granules() : projections.granules();
  }

  @Override
  public void decide(Pipeline pipeline, Reasons why) {
    boolean inOrder = pipeline.readInOrder;
    pipeline.readInOrder = false;
    String projection = projections == null ? "" : projections.choose(why);
    if (why.explaining()) {
      explainPruning(inOrder, why);
    }
    String finalMerge = merge == null ? "" : merge.choose(why);
    spread(pipeline, inOrder || merge != null, why);
    if (place.isOnly()) {
      why.fact(GRANULES, why.tracedFor(GRANULES, granules.count()));
    }
    if (place.blocks() != null) {
      place.blocks().decide(place.isOnly(), why);
    }
    if (why.explaining()) {
      Scan scan = read.access().scan;
      StepDraft step =
          pipeline
              .add("Read", Names.withAlias(scan), scan.position(), output, why)
              .reads(read.table().name());
      step.strategy(finalMerge.isEmpty() ? projection : finalMerge);
      step.detail(Units.count((double) granules.count(), "granule"));
      step.detail(inOrder ? "in key order" : Units.count((double) pipeline.streams, "stream"));
      long rows =
          projections != null && projection.equals(ProjectionChoice.INDEX)
              ? projections.rowsByIndex()
              : granules.rows();
      long bytes = read.bytesOf(rows);
      step.work(step.work().reading(merge == null ? bytes : merge.bytesRead(finalMerge, bytes)));
    }
  }

  private void spread(Pipeline pipeline, boolean spreadsOtherwise, Reasons why) {
    boolean empty = why.traced(granules.count() == 0);
    long streams =
        empty
            ? 0
            : place.hasSmallLimit()
                ? 1
                : ReadStreams.choose(granules, pipeline.maxThreads, alias, why);
    pipeline.flowsIn(Math.max(1, streams), !spreadsOtherwise);
    pipeline.narrowed = !empty && why.traced(streams < pipeline.maxThreads);
    if (place.isOnly() && !spreadsOtherwise) {
      why.fact(STREAMS, why.tracedFor(STREAMS, streams));
    }
  }

  private void explainPruning(boolean inOrder, Reasons why) {
    why.deciding(PRUNING, alias, null);
    List<String> key = read.table().sortColumns();
    if (granules.dropsAny()) {
      why.remark(
          "the filter on the sort key leaves these of " + Units.count((double) granules.total()));
    } else if (read.access().isFiltered()) {
      why.remark(
          key.isEmpty()
              ? "all: the table has no sort key"
              : "all: the filter rules out no range of " + key.get(0));
    }
    if (place.hasSmallLimit()) {
      why.remark("one stream reads them, and stops at the LIMIT");
    }
    if (!read.doubt().isEmpty()) {
      why.assumed(read.doubt());
    }
    if (inOrder || merge != null) {
      why.assumed(
          "streams are counted as for a plain read; one in key order or with FINAL may take"
              + " others");
    }
    why.chose(granules.count());
  }
}
