package io.plansim.internal.whatif;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.simulate.Query;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlanDiffTest {
  private static final Query MAPPED = ToyEngine.query("inner").set("limit", "4096");

  private static List<String> changesTo(Query later) {
    return PlanDiff.of(MAPPED.explain(), later.explain()).changes().stream()
        .map(Change::text)
        .toList();
  }

  @Test
  void blamesATableThatGrew() {
    assertEquals(
        List.of(
            "join big ⋈ small: small grew from 2.93K to 5.86K > limit 4K (--set): map became"
                + " sharded"),
        changesTo(MAPPED.withSizes(MAPPED.sizes().scaled("small", 2))));
  }

  @Test
  void blamesALimitThatFell() {
    assertEquals(
        List.of(
            "join big ⋈ small: small 2.93K > limit 2K (--set), down from 4K: map became sharded"),
        changesTo(MAPPED.set("limit", "2048")));
  }

  @Test
  void aCountIsAChangeOfFactsButNotOfStrategy() {
    PlanDiff diff = PlanDiff.of(MAPPED.explain(), MAPPED.set("perJob", "500000").explain());
    assertEquals(List.of(new FactChange("jobs", 10L, 2L)), diff.facts());
    assertEquals(List.of(), diff.headlines());
  }

  @Test
  void aRejectionIsTheHeadline() {
    PlanDiff diff = PlanDiff.of(MAPPED.explain(), MAPPED.set("quota", "1").explain());
    assertEquals(List.of("rejected: too-many-jobs"), diff.headlines());
  }

  @Test
  void matchesJoinsWhoseSidesWereSwapped() {
    Map<String, Decision> matched =
        Counterparts.of(
            List.of(join("a ⋈ b"), join("(a ⋈ b) ⋈ c"), join("x ⋈ y")),
            List.of(join("b ⋈ c"), join("a ⋈ (b ⋈ c)"), join("y ⋈ x")));
    assertEquals(
        Map.of("join (a ⋈ b) ⋈ c", join("a ⋈ (b ⋈ c)"), "join x ⋈ y", join("y ⋈ x")), matched);
  }

  private static Decision join(String subject) {
    return new Decision(
        "join " + subject,
        DecisionKind.JOIN,
        subject,
        null,
        "map",
        List.of(),
        List.of(),
        List.of(),
        Map.of());
  }
}
