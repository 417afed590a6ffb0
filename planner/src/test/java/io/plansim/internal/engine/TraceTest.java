package io.plansim.internal.engine;

import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.Random;
import org.junit.jupiter.api.Test;

class TraceTest {
  @Test
  void oppositeChangesInTwoHashesDoNotCancel() {
    Random random = new Random(1);
    for (int round = 0; round < 10_000; round++) {
      long comparisons = random.nextLong();
      long facts = random.nextLong();
      assertNotEquals(
          Trace.add(Trace.add(comparisons, true), Trace.add(facts, false)),
          Trace.add(Trace.add(comparisons, false), Trace.add(facts, true)));
    }
  }
}
