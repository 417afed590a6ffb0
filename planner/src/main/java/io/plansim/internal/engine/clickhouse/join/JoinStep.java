package io.plansim.internal.engine.clickhouse.join;

import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.BUILD;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.JOINS;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.JOIN_ALGORITHM;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.JOIN_SWAP;
import static io.plansim.internal.plan.Measure.COUNT;
import static io.plansim.internal.plan.Relation.BELOW;
import static java.util.Objects.requireNonNull;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.engine.clickhouse.order.Belief;
import io.plansim.internal.engine.clickhouse.order.JoinGroup;
import io.plansim.internal.engine.clickhouse.order.Planned;
import io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings;
import io.plansim.internal.engine.clickhouse.settings.JoinAlgorithm;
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
import java.util.stream.Stream;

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

  private final Position at;
  private final JoinInput left;
  private final JoinInput right;
  private final JoinShape written;
  private final JoinShape mirrored;
  private final Planned planned;
  private final Estimate output;
  private final Names names;

  public JoinStep(
      Join join, JoinInput left, JoinInput right, Planned planned, Estimate output, Names names) {
    this.at = join.position();
    this.left = left;
    this.right = right;
    this.written = JoinShape.of(join, JoinForm.of(join));
    this.mirrored = written.swapped();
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
    boolean swapped = swaps(why);
    JoinInput probe = swapped ? right : left;
    JoinInput build = swapped ? left : right;
    JoinShape shape = swapped ? mirrored : written;
    why.chose(build.choice());
    List<Decision> ofSide = why.takeDecisions();

    why.deciding(DecisionKind.JOIN, subject, at);
    Memory.JOIN.checkRatio(at, why);
    JoinAlgorithm algorithm = AlgorithmChoice.choose(shape, build, why);
    if (algorithm == null) {
      why.chose("unsupported");
      why.reject(
          "unsupported-join",
          why.explaining()
              ? "no entry of join_algorithm can run this " + shape.label() + " join"
              : "",
          at);
      run(
          probe,
          build,
          JoinAlgorithm.HASH,
          "unsupported",
          shape,
          false,
          inOrder(ofSide, List.of(), why),
          pipeline,
          why);
      return;
    }
    boolean allPairs =
        shape.isPlainInner()
            && shape.keys() != JoinShape.Keys.EQUALITIES
            && shape.keys() != JoinShape.Keys.ALTERNATIVES;
    String strategy = allPairs ? CROSS : algorithm.toString();
    why.chose(strategy);
    List<Decision> ofAlgorithm = why.takeDecisions();
    boolean spills =
        !allPairs
            && JoinMemory.spills(
                algorithm, JoinMemory.heldBytes(algorithm, probe, build), build, subject, at, why);
    run(
        probe,
        build,
        algorithm,
        strategy,
        shape,
        spills,
        inOrder(ofAlgorithm, ofSide, why),
        pipeline,
        why);
  }

  /** The decision that the headline shows comes first, and those still open for the taking last. */
  private static List<Decision> inOrder(List<Decision> first, List<Decision> second, Reasons why) {
    return why.explaining()
        ? Stream.of(first, second, why.takeDecisions()).flatMap(List::stream).toList()
        : List.of();
  }

  private boolean swaps(Reasons why) {

    if (!planned.mayBeSwapped()) {
      return why.about(planned.left().whyUnknown()).check(IS_OPTIMIZED, false);
    }
    ClickHouseSettings.Swap swap = why.get(JOIN_SWAP);
    why.traced(why.code(JOIN_SWAP));
    if (swap != ClickHouseSettings.Swap.FALSE
        && written.isOneSided()
        && !why.about(written.label())
            .check(HAS_MIRROR, !JoinAlgorithm.listsPartialMerge(why.code(JOIN_ALGORITHM)))) {
      return false;
    }
    if (swap != ClickHouseSettings.Swap.AUTO) {
      why.cite(JOIN_SWAP);
      return swap == ClickHouseSettings.Swap.TRUE;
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
    Belief belief = input.belief();
    if (!belief.doubt().isEmpty()) {
      why.assumed(belief.doubt());
    }
    return why.traced(belief.isKnown())
        || why.about(input.name(), belief.whyUnknown()).check(IS_KNOWN, false);
  }

  private void run(
      JoinInput probe,
      JoinInput build,
      JoinAlgorithm algorithm,
      String strategy,
      JoinShape shape,
      boolean spills,
      List<Decision> decisions,
      Pipeline pipeline,
      Reasons why) {
    probe.operator().decide(pipeline, why);
    StepDraft probeStep = pipeline.last();
    long streams = pipeline.streams;
    boolean known = pipeline.streamsKnown;
    boolean narrowed = pipeline.narrowed;
    build.operator().decide(pipeline, why);
    why.fact(JOINS, strategy);
    why.fact(BUILD, build.tables());

    if (algorithm == JoinAlgorithm.PARALLEL_HASH) {
      pipeline.flowsIn(pipeline.maxThreads, true);
    } else {
      pipeline.flowsIn(streams, known && algorithm == JoinAlgorithm.HASH);
      pipeline.narrowed = narrowed;
    }
    pipeline.sortSpills |= spills && algorithm == JoinAlgorithm.FULL_SORTING_MERGE;
    pipeline.joinSpills |= spills && algorithm != JoinAlgorithm.FULL_SORTING_MERGE;
    if (why.explaining()) {
      String title =
          probe.name() + " ⋈ " + build.name() + (shape.isPlainInner() ? "" : ", " + shape.label());
      StepDraft step = pipeline.append("Join", title, at, build.rows(), output, why);
      step.reads(requireNonNull(probeStep))
          .strategy(strategy)
          .detail(build.choice())
          .decided(decisions);
      long pairedRows = strategy.equals(CROSS) ? build.rows().rowCount() : 0;
      step.work(
          step.work().reading(probe.rows().bytes()).pairing(probe.rows().rowCount(), pairedRows));
      Memory.JOIN.charge(step, JoinMemory.heldBytes(algorithm, probe, build), spills, why);
    }
  }
}
