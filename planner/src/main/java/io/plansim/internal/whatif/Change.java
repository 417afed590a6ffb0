package io.plansim.internal.whatif;

import io.plansim.internal.plan.Certainty;
import io.plansim.internal.plan.Decision;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One decision that differs between two plans.
 *
 * @param before null if only the later plan has the decision
 * @param after null if only the earlier plan has it
 * @param cause the test that turned, as a phrase; empty if no test shows why
 */
public record Change(@Nullable Decision before, @Nullable Decision after, String cause) {
  static Change between(Decision before, Decision after) {
    return new Change(before, after, Cause.of(before, after));
  }

  /** The decision as the later plan has it, or else the earlier. */
  public Decision decision() {
    return after != null ? after : Objects.requireNonNull(before);
  }

  public boolean isStrategy() {
    return decision().kind().isStrategy();
  }

  /** Whether both plans make the decision. */
  public boolean isFlip() {
    return before != null && after != null;
  }

  /** Such as "join events ⋈ users". */
  public String name() {
    return decision().key();
  }

  /** Such as "map became sharded-map". */
  public String outcome() {
    if (before != null && after != null) {
      return before.choice() + " became " + after.choice();
    }
    return (after == null ? "gone, was " : "new, ") + decision().choice();
  }

  public Certainty certainty() {
    Certainty later = decision().certainty();
    return before == null ? later : later.weaker(before.certainty());
  }

  /** The whole change in one line. */
  public String text() {
    return name() + ": " + (cause.isEmpty() ? "" : cause + ": ") + outcome();
  }
}
