package io.plansim.internal.engine.worker.operator;

import io.plansim.internal.number.Saturating;
import org.jspecify.annotations.Nullable;

/** The memory that a part of the plan takes: while its output flows, and at its fullest moment. */
final class Occupancy {
  /** The buffers of the scan that its rows come from. */
  long reading;

  /** The hash tables that its rows pass through, and the finished operator that gives them. */
  long held;

  long peak;

  /** The fullest moment of the last operator itself. */
  long ownPeak;

  /** The largest holder at that moment: its need, its bytes, and the threads that fed it. */
  @Nullable Physical operator;

  @Nullable Need need;
  long ownBytes;
  long busy;

  void clear() {
    reading = 0;
    held = 0;
    peak = 0;
    ownPeak = 0;
    ownBytes = 0;
    operator = null;
    need = null;
  }

  long flowing() {
    return Saturating.add(reading, held);
  }

  /** The rows of an input flow on. The branches of a union are read one after another. */
  void pass(Occupancy input) {
    reading = Math.max(reading, input.reading);
    held = Saturating.add(held, input.held);
    follow(input);
  }

  /** A part that has ended by now. */
  void follow(Occupancy earlier) {
    if (earlier.peak > peak) {
      peak = earlier.peak;
      operator = earlier.operator;
      need = earlier.need;
      ownBytes = earlier.ownBytes;
      busy = earlier.busy;
    }
  }

  /** A moment at which an operator holds {@code own} bytes, beside those of the others. */
  void reach(Physical holder, Need wanted, long feeding, long own, long beside) {
    long total = Saturating.add(own, beside);
    ownPeak = Math.max(ownPeak, total);
    if (total > peak) {
      // A small operator on top of a large hash table is not the one to name.
      if (own >= Math.min(ownBytes, beside)) {
        operator = holder;
        need = wanted;
        ownBytes = own;
        busy = feeding;
      }
      peak = total;
    }
  }
}
