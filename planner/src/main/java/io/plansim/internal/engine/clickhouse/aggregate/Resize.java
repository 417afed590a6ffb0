package io.plansim.internal.engine.clickhouse.aggregate;

import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.RESIZE;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.MIN_RESIZE_OUTSTREAMS;
import static io.plansim.internal.plan.Measure.COUNT;
import static io.plansim.internal.plan.Relation.AT_LEAST;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.clickhouse.step.Pipeline;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Comparison;
import io.plansim.internal.plan.DecisionKind;

/** The Resize behind a hash aggregation, which is split so that its ports share no one lock. */
final class Resize {
  private static final DecisionKind KIND = DecisionKind.quantity("Resize nodes");
  private static final Comparison SPLITS =
      Comparison.of(COUNT, "output streams", AT_LEAST, "two nodes' worth")
          .from(MIN_RESIZE_OUTSTREAMS);

  private Resize() {}

  static void decide(Pipeline pipeline, String subject, boolean reportsFact, Reasons why) {
    long inputs = pipeline.streams;
    long outputs = pipeline.narrowed ? Math.min(inputs, pipeline.maxThreads) : pipeline.maxThreads;
    boolean known = pipeline.streamsKnown;
    pipeline.flowsIn(outputs, known);
    if (!known || !why.wants(RESIZE)) {
      return;
    }
    if (reportsFact) {
      why.present(RESIZE);
    }
    if (why.traced(inputs == 1 && outputs == 1)) {
      return;
    }
    why.deciding(KIND, subject, null);
    long nodes = why.traced(nodes(inputs, outputs, why));
    long inputsEach = why.traced(Saturating.ceilDiv(inputs, nodes));
    long outputsEach = why.traced(Saturating.ceilDiv(outputs, nodes));
    if (reportsFact) {
      why.fact(RESIZE, nodes);
      why.fact(RESIZE, inputsEach);
      why.fact(RESIZE, outputsEach);
    }
    if (nodes > 1 && why.explaining()) {
      why.remark(
          "each has "
              + inputsEach
              + " inputs and "
              + outputsEach
              + " outputs"
              + padding(nodes * inputsEach - inputs, "null source")
              + padding(nodes * outputsEach - outputs, "null sink"));
    }
    why.chose(nodes);
  }

  private static long nodes(long inputs, long outputs, Reasons why) {
    long least = why.get(MIN_RESIZE_OUTSTREAMS);
    if (why.traced(least == 0)) {
      why.cite(MIN_RESIZE_OUTSTREAMS);
      return 1;
    }
    return why.holds(SPLITS, outputs, Saturating.multiply(2, least))
        ? Math.max(1, Math.min(inputs, outputs / least))
        : 1;
  }

  private static String padding(long ports, String noun) {
    return ports == 0 ? "" : ", with " + Units.count((double) ports, noun);
  }
}
