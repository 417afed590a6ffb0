package io.plansim.internal.engine.clickhouse.join;

import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.BUILD;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.JOINS;
import static io.plansim.internal.engine.clickhouse.settings.JoinSettings.JOIN_ALGORITHM;
import static io.plansim.internal.engine.clickhouse.settings.JoinSettings.JOIN_SWAP;
import static io.plansim.internal.plan.Measure.COUNT;
import static io.plansim.internal.plan.Relation.BELOW;
import static java.util.Objects.requireNonNull;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.engine.clickhouse.order.BelievedCount;
import io.plansim.internal.engine.clickhouse.order.JoinGroup;
import io.plansim.internal.engine.clickhouse.order.Planned;
import io.plansim.internal.engine.clickhouse.settings.JoinAlgorithm;
import io.plansim.internal.engine.clickhouse.settings.JoinSettings;
import io.plansim.internal.engine.clickhouse.step.Memory;
import io.plansim.internal.engine.clickhouse.step.Names;
import io.plansim.internal.engine.clickhouse.step.Pipeline;
import io.plansim.internal.engine.clickhouse.step.PipelineStep;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Join;
import io.plansim.internal.plan.Comparison;
import io.plansim.internal.plan.Condition;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.sql.syntax.JoinForm;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A join. The right input builds, after the sides may have been swapped. */
public final class JoinStep implements PipelineStep {
  private static final String CROSS = "cross";
  private static final DecisionKind SIDE = DecisionKind.strategy("join side");

  private static final Condition IS_OPTIMIZED =
      Condition.of("the optimizer sees the join", "the written sides stay: {0}");
  private static final Condition HAS_MIRROR =
      Condition.of(
          "every listed algorithm has the mirrored join",
          "a {0} join is not mirrored while a partial merge is listed");
  private static final Condition IS_KNOWN =
      Condition.of(
          "the rows of {0} are known", "the right side stays, as the rows of {0} are unknown: {1}");
  private static final Comparison LEFT_IS_SMALLER =
      Comparison.of(COUNT, "believed rows: {0}", BELOW, "{1}");

  private record Sides(JoinInput probe, JoinInput build, JoinShape shape) {}

  private final Position at;
  private final JoinInput left;
  private final JoinInput right;
  private final Sides written;
  private final Sides mirrored;
  private final Planned planned;
  private final Estimate output;
  private final Names names;

  public JoinStep(
      Join join, JoinInput left, JoinInput right, Planned planned, Estimate output, Names names) {
    this.at = join.position();
    this.left = left;
    this.right = right;
    this.written = new Sides(left, right, JoinShape.of(join, JoinForm.of(join)));
    this.mirrored = new Sides(right, left, written.shape().swapped());
    this.planned = planned;
    this.output = output;
    this.names = names;
  }

  @Override
  public void decide(Pipeline pipeline, Reasons why) {
    String subject = why.explaining() ? left.name() + " ⋈ " + right.name() : "";
    if (why.explaining() && planned.group() != null) {
      planned.group().explain(names, why);
    }

    why.deciding(SIDE, subject, at);
    Sides sides = swaps(why) ? mirrored : written;
    why.chose(sides.build().choice());
    List<Decision> ofSide = why.takeDecisions();

    why.deciding(DecisionKind.JOIN, subject, at);
    Memory.JOIN.checkRatio(at, why);
    JoinAlgorithm chosen = AlgorithmChoice.choose(sides.shape(), sides.build(), why);
    String strategy =
        chosen == null ? "unsupported" : sides.shape().testsAllPairs() ? CROSS : chosen.toString();
    why.chose(strategy);
    if (chosen == null) {
      why.reject(
          "unsupported-join",
          why.explaining()
              ? "no entry of join_algorithm can run this " + sides.shape().label() + " join"
              : "",
          at);
    }
    List<Decision> ofAlgorithm = why.takeDecisions();

    if (chosen == JoinAlgorithm.DIRECT) {
      // A look-up builds nothing, and is none of the facts' joins.
      sides.probe().operator().decide(pipeline, why);
      if (why.costing()) {
        pipeline
            .append("Look up", subject, at, sides.probe().rows(), output, why)
            .strategy(strategy)
            .decided(ofAlgorithm);
      }
      return;
    }

    JoinAlgorithm algorithm = Objects.requireNonNullElse(chosen, JoinAlgorithm.HASH);
    long bytes = JoinMemory.heldBytes(algorithm, sides.probe(), sides.build());
    boolean spills =
        chosen != null
            && !sides.shape().testsAllPairs()
            && JoinMemory.spills(algorithm, bytes, sides.build(), subject, at, why);
    pipeline.memory.hold(
        JoinMemory.peakBytes(algorithm, bytes, spills, sides.build(), subject, at, why),
        sides.build().rows(),
        subject,
        at,
        why);
    pipeline.sortSpills |= spills && algorithm == JoinAlgorithm.FULL_SORTING_MERGE;
    pipeline.joinSpills |= spills && algorithm != JoinAlgorithm.FULL_SORTING_MERGE;

    // The decision that the headline shows comes first.
    List<Decision> decisions =
        why.explaining()
            ? Stream.of(ofAlgorithm, ofSide, why.takeDecisions()).flatMap(List::stream).toList()
            : List.of();
    StepDraft probeStep = runInputs(sides, algorithm, pipeline, why);
    why.fact(JOINS, strategy);
    why.fact(BUILD, sides.build().tables());
    if (why.costing()) {
      StepDraft step =
          draft(sides, pipeline, why)
              .reads(requireNonNull(probeStep))
              .strategy(strategy)
              .decided(decisions);
      Memory.JOIN.charge(step, bytes, spills, why);
    }
  }

  private boolean swaps(Reasons why) {

    if (!planned.mayBeSwapped()) {
      return why.about(planned.left().whyUnknown()).check(IS_OPTIMIZED, false);
    }
    if (written.shape().lookup() != JoinShape.Lookup.NONE) {
      return why.about("a dictionary is always on the right").check(IS_OPTIMIZED, false);
    }
    JoinSettings.Swap swap = why.get(JOIN_SWAP);
    why.traced(why.code(JOIN_SWAP));
    if (swap != JoinSettings.Swap.FALSE
        && written.shape().isOneSided()
        && !why.about(written.shape().label())
            .check(HAS_MIRROR, !JoinAlgorithm.listsPartialMerge(why.code(JOIN_ALGORITHM)))) {
      return false;
    }
    if (swap != JoinSettings.Swap.AUTO) {
      why.cite(JOIN_SWAP);
      return swap == JoinSettings.Swap.TRUE;
    }
    if (why.explaining()) {
      noteDoubtOfSide(why);
    }
    return isKnown(left, why)
        && isKnown(right, why)
        && why.about(left.name(), right.name())
            .holds(LEFT_IS_SMALLER, left.belief().rows(), right.belief().rows());
  }

  private void noteDoubtOfSide(Reasons why) {
    Planned unmerged = planned.unmerged().get();
    if (unmerged == null || unmerged.leftIsSmaller() != planned.leftIsSmaller()) {
      why.assumed(Planned.STATISTICS_ASSUMED);
    }
    if (left.belief().isKnown()
        && right.belief().isKnown()
        && left.belief().isNear(right.belief())) {
      why.estimated(JoinGroup.CLOSE_CALL);
    }
  }

  private static boolean isKnown(JoinInput input, Reasons why) {
    BelievedCount belief = input.belief();
    if (!belief.doubt().isEmpty()) {
      why.assumed(belief.doubt());
    }
    return why.traced(belief.isKnown())
        || why.about(input.name(), belief.whyUnknown()).check(IS_KNOWN, false);
  }

  /** Gives the probe side's last step, and leaves the streams that come out of the join. */
  private static @Nullable StepDraft runInputs(
      Sides sides, JoinAlgorithm algorithm, Pipeline pipeline, Reasons why) {
    sides.probe().operator().decide(pipeline, why);
    StepDraft probeStep = pipeline.last();
    long streams = pipeline.streams;
    boolean known = pipeline.streamsKnown;
    boolean narrowed = pipeline.narrowed;
    sides.build().operator().decide(pipeline, why);
    if (algorithm == JoinAlgorithm.PARALLEL_HASH) {
      pipeline.flowsIn(pipeline.maxThreads, true);
    } else {
      pipeline.flowsIn(streams, known && algorithm == JoinAlgorithm.HASH);
      pipeline.narrowed = narrowed;
    }
    return probeStep;
  }

  private StepDraft draft(Sides sides, Pipeline pipeline, Reasons why) {
    JoinShape shape = sides.shape();
    Estimate probed = sides.probe().rows();
    Estimate built = sides.build().rows();
    String title =
        !why.explaining()
            ? ""
            : sides.probe().name()
                + " ⋈ "
                + sides.build().name()
                + (shape.isPlainInner() ? "" : ", " + shape.label());
    StepDraft step =
        pipeline.append("Join", title, at, built, output, why).detail(sides.build().choice());
    return step.work(
        step.work()
            .reading(probed.bytes())
            .pairing(probed.rowCount(), shape.testsAllPairs() ? built.rowCount() : 0));
  }
}
