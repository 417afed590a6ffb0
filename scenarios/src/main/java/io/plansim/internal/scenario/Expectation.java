package io.plansim.internal.scenario;

import io.plansim.internal.cost.Work;
import io.plansim.internal.input.Position;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One thing that a scenario demands of its plan. */
public sealed interface Expectation {
  Position position();

  /** How a fact must stand to the expected value. A bound on a list holds for each of its items. */
  enum Test {
    EQUALS("equals"),
    AT_MOST("atMost"),
    AT_LEAST("atLeast"),
    CONTAINS("contains"),
    NEVER("never");

    final String key;

    Test(String key) {
      this.key = key;
    }
  }

  /** A quantity of the whole plan, which every engine has. */
  enum Total {
    TOTAL_JOBS("totalJobs", Work::jobs),
    READ_BYTES("readBytes", Work::readBytes),
    SHUFFLED_BYTES("shuffledBytes", Work::shuffledBytes),
    BROADCAST_BYTES("broadcastBytes", Work::broadcastBytes),
    WRITTEN_BYTES("writtenBytes", Work::writtenBytes),
    JOB_MEMORY_BYTES("jobMemoryBytes", Work::jobMemoryBytes);

    private final String key;

    @SuppressWarnings("ImmutableEnumChecker") // A method reference has no state.
    private final ToLongFunction<Work> quantity;

    Total(String key, ToLongFunction<Work> quantity) {
      this.key = key;
      this.quantity = quantity;
    }

    public long of(Work work) {
      return quantity.applyAsLong(work);
    }

    @Override
    public String toString() {
      return key;
    }
  }

  /** {@code expected} is of the types of a fact's value; null expects the fact to be absent. */
  record OfFact(String fact, Test test, @Nullable Object expected, @Override Position position)
      implements Expectation {}

  record OfTotal(Total total, Test test, long expected, @Override Position position)
      implements Expectation {}

  /** No strategy changes while a table, or any one table if null, grows up to this factor. */
  record OfHeadroom(@Nullable String table, double factor, @Override Position position)
      implements Expectation {}
}
