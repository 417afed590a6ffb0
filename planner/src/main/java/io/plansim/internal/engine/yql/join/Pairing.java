package io.plansim.internal.engine.yql.join;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.yql.flow.Operation;
import io.plansim.internal.engine.yql.flow.Story;
import io.plansim.internal.engine.yql.flow.Volume;
import io.plansim.internal.estimate.JoinKind;
import org.jspecify.annotations.Nullable;

/** The join that is being decided, and what the rules have settled of it so far. */
final class Pairing {
  final Side left = new Side("left");
  final Side right = new Side("right");

  /** As written, until a SEMI join is rewritten as INNER. */
  JoinKind kind = JoinKind.INNER;

  boolean forced;

  /** The round in which the planner looks at it. */
  int round;

  /** The side in memory, of a lookup or map join. */
  @Nullable Side small;

  long shards;
  long memory;

  private @Nullable Link link;
  private @Nullable Volume output;

  Pairing start(Link newLink, Volume newOutput) {
    link = newLink;
    output = newOutput;
    kind = newLink.kind();
    small = null;
    shards = 0;
    memory = 0;
    return this;
  }

  Link link() {
    return requireNonNull(link);
  }

  Volume output() {
    return requireNonNull(output);
  }

  Side other(Side side) {
    return side.equals(left) ? right : left;
  }

  /** The kind as seen from a side, as if that side stood on the left. */
  JoinKind kindFrom(Side side) {
    return side.equals(left) ? kind : kind.mirrored();
  }

  void lookAt(int newRound) {
    round = newRound;
    left.lookAt(round);
    right.lookAt(round);
  }

  /** Goes on to the round in which the next side, or both, become ready. */
  void await(boolean both) {
    int one = left.flow().readyAt();
    int other = right.flow().readyAt();
    int first = Math.min(one, other);
    lookAt(Math.max(round, both || first <= round ? Math.max(one, other) : first));
  }

  boolean bothReady() {
    return left.ready && right.ready;
  }

  /** Notes what the join adds to its operation's cost. */
  void charge(Operation operation, Reasons why) {
    if (kind == JoinKind.CROSS && why.costing()) {
      operation.effort().pairing(left.volume().rows(), right.volume().rows());
    }
  }

  /** Names the join in its operation's story. For explaining runs only. */
  Story tell(Operation operation, Strategy strategy, Reasons why) {

    String action = "join " + link().subject();
    return operation.story().does(action, link().position(), why).by(strategy.toString());
  }

  /** What the key is called: once where both sides agree. */
  String keyText() {
    String leftText = left.keys().text();
    return leftText.equals(right.keys().text()) ? leftText : leftText + " = " + right.keys().text();
  }
}
