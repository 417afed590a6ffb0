package io.plansim.internal.engine.yql.join;

import static io.plansim.internal.engine.yql.settings.JoinSettings.CONVERT_DYNAMIC_TABLES_TO_STATIC;
import static io.plansim.internal.engine.yql.settings.JoinSettings.JOIN_MERGE_FORCE;
import static io.plansim.internal.engine.yql.settings.JoinSettings.JOIN_WAIT_ALL_INPUTS;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.yql.flow.Code;
import io.plansim.internal.engine.yql.flow.Flow;
import io.plansim.internal.engine.yql.flow.Operation;
import io.plansim.internal.engine.yql.flow.OperationType;
import io.plansim.internal.engine.yql.flow.Run;
import io.plansim.internal.engine.yql.flow.Sized;
import io.plansim.internal.engine.yql.flow.Sizing;
import io.plansim.internal.engine.yql.flow.Volume;
import io.plansim.internal.engine.yql.operations.Mapping;
import io.plansim.internal.engine.yql.settings.Options;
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

  Flow plan(Run run) {
    Reasons why = run.why();
    if (isEmpty()) {
      Link top = stage.shape().top();
      why.deciding(DecisionKind.JOIN, top.subject(), top.position());
      why.trying(Strategy.EMPTY.toString()).about(stage.name(emptyInput)).check(HAS_ROWS, false);
      return JoinRules.touch(run, top.subject(), top.position());
    }
    Slots slots = Slots.of(run);
    slots.clear(firstSlot, firstSlot + stage.slotCount());
    List<Flow> awaitedOutside = run.awaited();
    if (why.get(JOIN_WAIT_ALL_INPUTS)) {
      await(run, IntStream.range(0, inputs.length).boxed().toList());
    }
    SizedShape order = reordering.apply(run);
    List<Link> links = order.shape().links();
    for (int index = 0; index < links.size(); index++) {
      Link link = links.get(index);
      if (slots.flow(firstSlot + link.slot()) == null) {
        StarChain chain = order.shape().starFrom(index);
        StarRule.Obstacle obstacle =
            chain == null ? null : StarRule.tryChain(run, this, order, chain);
        if (chain == null || obstacle != null) {
          join(run, order, link, obstacle);
        }
      }
    }
    run.planAfter(awaitedOutside);
    return withPremaps(run, flow(run, stage.slotCount() - 1));
  }

  /** Whether rules run ahead of star and of reordering, as they do around a forced merge. */
  boolean decidesEarly(Reasons why) {
    return why.isSet(JOIN_MERGE_FORCE) || stage.node().tree().hints().merge();
  }

  /**
   * The flow of a slot. An input is planned when it is first needed, to keep the facts in order.
   */
  Flow flow(Run run, int slot) {
    Slots slots = Slots.of(run);
    Flow flow = slots.flow(firstSlot + slot);
    if (flow == null) {
      flow = asTable(run, slot, inputs[slot].plan(run));
      slots.fill(firstSlot + slot, flow, inputs[slot].empty());
    }
    return flow;
  }

  void fill(Run run, Link link, Flow joined) {
    Operation producer = joined.producer();
    boolean empty = producer != null && producer.type() == OperationType.TOUCH;
    Slots.of(run).fill(firstSlot + link.slot(), joined, empty);
  }

  void markExtended(Run run, int input) {
    Slots.of(run).markExtended(firstSlot + input);
  }

  /** Nothing more of the tree is planned until these inputs have run. */
  void await(Run run, List<Integer> slots) {
    List<Flow> flows = slots.stream().map(slot -> flow(run, slot)).toList();
    flows.forEach(Flow::measure);
    run.planAfter(flows);
  }

  Pairing pairing(Run run, SizedShape order, Link link) {
    flow(run, link.left().slot());
    flow(run, link.right().slot());
    Pairing join = Slots.of(run).pairing.start(link, order.volumes()[link.slot()]);
    load(run, join.left, order, link.left());
    load(run, join.right, order, link.right());
    return join;
  }

  /** For an operand that is already planned. */
  void load(Run run, Side side, SizedShape order, Operand operand) {
    Slots.of(run).load(side, firstSlot + operand.slot(), operand, order.volumes()[operand.slot()]);
  }

  /** Opens a join's decision, with the doubts that hold for all joins of the tree. */
  void deciding(Link link, String subject, Reasons why) {
    if (why.explaining()) {
      why.deciding(DecisionKind.JOIN, subject, link.position());
      for (String flag : stage.place().unmodelledFlags()) {
        why.assumed(flag + " can change joins, and is not modelled");
      }
      reordering.doubtJoin(why);
    }
  }

  private void join(Run run, SizedShape order, Link link, StarRule.@Nullable Obstacle obstacle) {
    Pairing join = pairing(run, order, link);
    deciding(link, link.subject(), run.why());
    fill(run, link, JoinRules.join(run, join, obstacle));
  }

  /** A join reads no sample, and may be told to read no dynamic table: those are copied first. */
  private Flow asTable(Run run, int input, Flow flow) {
    Reasons why = run.why();
    boolean copies =
        flow.isSampled()
            || (flow.isDynamic()
                && why.traced(
                    why.get(CONVERT_DYNAMIC_TABLES_TO_STATIC) != Options.DynamicCopies.DISABLE));
    return copies
        ? Mapping.rewrite(run, flow, inputs[input].volume(), "copy " + stage.name(input))
        : flow;
  }

  private Flow withPremaps(Run run, Flow joined) {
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
