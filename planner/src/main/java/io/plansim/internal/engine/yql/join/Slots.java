package io.plansim.internal.engine.yql.join;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.engine.yql.flow.Flow;
import io.plansim.internal.engine.yql.flow.Run;
import io.plansim.internal.engine.yql.flow.Volume;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The flows of the inputs and joins of every tree in a script, kept from run to run. */
final class Slots {
  final Pairing pairing = new Pairing();

  private @Nullable Flow[] flows = new Flow[0];
  private boolean[] empty = new boolean[0];
  private boolean[] extended = new boolean[0];

  static Slots of(Run run) {
    if (run.workspace() instanceof Slots kept) {
      return kept;
    }
    Slots slots = new Slots();
    run.keep(slots);
    return slots;
  }

  void clear(int from, int to) {
    if (flows.length < to) {
      flows = Arrays.copyOf(flows, 2 * to);
      empty = Arrays.copyOf(empty, 2 * to);
      extended = Arrays.copyOf(extended, 2 * to);
    }
    for (int slot = from; slot < to; slot++) {
      flows[slot] = null;
      extended[slot] = false;
    }
  }

  @Nullable Flow flow(int slot) {
    return flows[slot];
  }

  void fill(int slot, Flow flow, boolean knownEmpty) {
    flows[slot] = flow;
    empty[slot] = knownEmpty;
  }

  void markExtended(int slot) {
    extended[slot] = true;
  }

  void load(Side side, int slot, Operand operand, Volume volume) {
    side.load(operand, requireNonNull(flows[slot]), volume);
    side.empty = empty[slot];
    side.extended = extended[slot];
  }
}
