package io.plansim.internal.engine.yql.join;

import static io.plansim.internal.engine.yql.settings.JoinSettings.CONVERT_DYNAMIC_TABLES_TO_STATIC;
import static io.plansim.internal.engine.yql.settings.JoinSettings.JOIN_MERGE_FORCE;
import static io.plansim.internal.engine.yql.settings.JoinSettings.JOIN_WAIT_ALL_INPUTS;
import static java.util.Objects.requireNonNull;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.yql.flow.Code;
import io.plansim.internal.engine.yql.flow.Flow;
import io.plansim.internal.engine.yql.flow.Operation;
import io.plansim.internal.engine.yql.flow.OperationType;
import io.plansim.internal.engine.yql.flow.PlanningRun;
import io.plansim.internal.engine.yql.flow.Sized;
import io.plansim.internal.engine.yql.flow.Sizing;
import io.plansim.internal.engine.yql.flow.Volume;
import io.plansim.internal.engine.yql.operations.Mapping;
import io.plansim.internal.engine.yql.settings.PragmaOptions;
import io.plansim.internal.plan.Condition;
import io.plansim.internal.plan.DecisionKind;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A tree of joins at one set of table sizes, and the walk that plans it bottom-up. */
final class SizedTree {
  private static final Condition HAS_ROWS =
      Condition.of("{0} has rows", "{0} is empty, so none of the joins runs");

  private final JoinStage stage;
  private final Sized[] inputs;
  private final SizedShape written;
  private final Reordering reordering;
  private final int firstSlot;

  /** An input that is empty and required all the way up, or -1. */
  private final int emptyInput;

  SizedTree(JoinStage stage, Sized[] inputs, Sizing sizing) {
    this.stage = stage;
    this.inputs = inputs;
    this.written = SizedShape.of(stage.shape(), inputs, stage.node().label(), sizing, null);
    this.reordering =
        new Reordering(
            this,
            shape -> SizedShape.of(shape, inputs, stage.node().label(), sizing, written.top()));
    this.firstSlot = stage.place().firstSlot();
    this.emptyInput = requiredEmptyInput();
  }

  Volume volume() {
    return written.top();
  }

  boolean isEmpty() {
    return emptyInput >= 0;
  }

  JoinStage stage() {
    return stage;
  }

  SizedShape written() {
    return written;
  }

  Flow plan(PlanningRun run) {
    Reasons why = run.why();
    if (isEmpty()) {
      Link top = stage.shape().top();
      why.deciding(DecisionKind.JOIN, top.subject(), top.position());
      why.trying(Strategy.EMPTY.toString()).about(stage.name(emptyInput)).check(HAS_ROWS, false);
      return JoinRules.touch(run, top.subject(), top.position());
    }
    Slots.of(run).clear(firstSlot, firstSlot + stage.slotCount(), run.now());
    List<Flow> awaitedOutside = run.awaited();
    if (why.get(JOIN_WAIT_ALL_INPUTS)) {
      awaitAll(run);
    }
    SizedShape order = reordering.apply(run);
    List<Link> links = order.shape().links();
    for (int index = 0; index < links.size(); index++) {
      if (!isPlanned(run, links.get(index).slot())) {
        StarRule.Obstacle obstacle = StarRule.tryFrom(run, this, order, index);
        if (!isPlanned(run, links.get(index).slot())) {
          join(run, order, links.get(index), obstacle);
        }
      }
    }
    run.planAfter(awaitedOutside);
    return withPremaps(run, flow(run, stage.slotCount() - 1));
  }

  Slots.Slot slot(PlanningRun run, int slot) {
    return Slots.of(run).get(firstSlot + slot);
  }

  boolean isPlanned(PlanningRun run, int slot) {
    return slot(run, slot).flow != null;
  }

  /** Whether rules run ahead of star and of reordering, as they do around a forced merge. */
  boolean decidesEarly(Reasons why) {
    return why.isSet(JOIN_MERGE_FORCE) || stage.node().tree().hints().merge();
  }

  /**
   * The flow of a slot. An input is planned when it is first needed, to keep the facts in order.
   */
  Flow flow(PlanningRun run, int slot) {
    Slots.Slot place = slot(run, slot);
    Flow flow = place.flow;
    if (flow == null) {
      flow = asTable(run, slot, inputs[slot].plan(run));
      place.flow = flow;
      place.empty = inputs[slot].empty();
      place.round = Math.max(place.round, flow.committedAt());
    }
    return flow;
  }

  void fill(PlanningRun run, Link link, Flow joined, int round) {
    Operation producer = joined.producer();
    Slots.Slot place = slot(run, link.slot());
    place.flow = joined;
    place.empty = producer != null && producer.type() == OperationType.TOUCH;
    place.round = round;
  }

  /** Nothing of the tree is decided until all its inputs have run. */
  void awaitAll(PlanningRun run) {
    List<Flow> flows = IntStream.range(0, inputs.length).mapToObj(slot -> flow(run, slot)).toList();
    postpone(run, flows.stream().mapToInt(Flow::readyAt).max().orElseThrow());
    run.planAfter(flows);
  }

  /** No more of the tree is decided before this round. */
  void postpone(PlanningRun run, int round) {
    for (int slot = 0; slot < stage.slotCount(); slot++) {
      slot(run, slot).round = Math.max(slot(run, slot).round, round);
    }
  }

  /** The join in the first round in which both its sides are planned. */
  Pairing pairing(PlanningRun run, SizedShape order, Link link) {
    flow(run, link.left().slot());
    flow(run, link.right().slot());
    Pairing join = Slots.of(run).pairing.start(link, order.volumes()[link.slot()]);
    load(run, join.left, order, link.left());
    load(run, join.right, order, link.right());
    join.lookAt(
        Math.max(slot(run, link.left().slot()).round, slot(run, link.right().slot()).round));
    return join;
  }

  /** For an operand that is already planned. */
  void load(PlanningRun run, Side side, SizedShape order, Operand operand) {
    Slots.Slot place = slot(run, operand.slot());
    side.load(operand, requireNonNull(place.flow), order.volumes()[operand.slot()]);
    side.empty = place.empty;
    side.extended = place.extended;
  }

  /** Opens a join's decision, with the doubts that hold for all joins of the tree. */
  void deciding(Link link, String subject, Reasons why) {
    if (why.explaining()) {
      why.deciding(DecisionKind.JOIN, subject, link.position());

      reordering.doubtJoin(why);
    }
  }

  void join(PlanningRun run, SizedShape order, Link link, StarRule.@Nullable Obstacle obstacle) {
    Pairing join = pairing(run, order, link);
    deciding(link, link.subject(), run.why());
    Flow joined = JoinRules.join(run, join, obstacle);
    noteWaiting(join.left.flow(), join.round);
    noteWaiting(join.right.flow(), join.round);
    fill(run, link, joined, join.round);
  }

  /** Until the join was decided, the whole tree was the reader of what its side's Maps write. */
  private void noteWaiting(Flow side, int decidedAt) {
    for (int index = 0; index < side.partCount(); index++) {
      Operation producer = side.part(index).producer();
      if (producer != null && producer.plannedAt() < decidedAt) {
        side.part(index).awaitBy(stage.place().number());
      }
    }
  }

  /** A join reads no sample, and may be told to read no dynamic table: those are copied first. */
  private Flow asTable(PlanningRun run, int input, Flow flow) {
    Reasons why = run.why();
    boolean copies =
        flow.isSampled()
            || (flow.isDynamic()
                && why.traced(
                    why.get(CONVERT_DYNAMIC_TABLES_TO_STATIC)
                        != PragmaOptions.DynamicCopies.DISABLE));
    return copies
        ? Mapping.rewrite(run, flow, inputs[input].volume(), "copy " + stage.name(input))
        : flow;
  }

  private Flow withPremaps(PlanningRun run, Flow joined) {
    Flow flow = joined;
    for (int index = 0; index < inputs.length; index++) {
      Code premap = stage.inputs().get(index).premap();
      if (premap.files() > 0) {
        flow = Mapping.extend(run, flow, premap).writesInOrderOf(flow, flow.rows(), flow.bytes());
      }
    }
    return flow;
  }

  private int requiredEmptyInput() {
    int[] cause = new int[stage.slotCount()];
    for (int slot = 0; slot < inputs.length; slot++) {
      cause[slot] = inputs[slot].empty() ? slot : -1;
    }
    for (Link link : stage.shape().links()) {
      int left = link.kind().requiresLeft() ? cause[link.left().slot()] : -1;
      int right = link.kind().requiresRight() ? cause[link.right().slot()] : -1;
      cause[link.slot()] = left >= 0 ? left : right;
    }
    return cause[cause.length - 1];
  }
}
