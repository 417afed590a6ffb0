package io.plansim.internal.whatif;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.cost.ClusterProfile;
import io.plansim.internal.input.Source;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.advice.Advice;
import io.plansim.internal.whatif.advice.Proposal;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** What holds of every proposal, on a sample of each engine's recorded cases. */
class AdvicePropertyTest {
  private static final List<CostLine> FIGURES =
      List.of(CostLine.WALL_TIME, CostLine.SLOT_TIME, CostLine.MEMORY, CostLine.JOBS);

  @TestFactory
  Stream<DynamicTest> proposalsAreSound() {
    return Engines.names().stream()
        .flatMap(engine -> Corpus.sample(engine, Integer.getInteger("plansim.advised", 4)).stream())
        .map(recorded -> DynamicTest.dynamicTest(recorded.id(), () -> check(recorded.query())));
  }

  private static void check(Query query) {
    ClusterProfile profile = PlanCost.defaultProfile(query.engine());
    Advice advice = Advice.of(Simulation.of(query), List.of(), OptionalLong.empty(), profile);
    for (Proposal proposal : advice.proposals()) {
      Plan promised = proposal.diff().after();
      assertTrue(promised.work().jobMemoryBytes() <= advice.memoryCap(), proposal::text);
      assertTrue(
          proposal.edits().stream().allMatch(edit -> edit.setting().isDocumented()),
          proposal::text);
      if (proposal.edits().stream().allMatch(edit -> edit.overridden().isEmpty())) {
        Plan pasted = pasted(query, proposal).explain();
        assertEquals(promised.facts(), pasted.facts(), proposal::text);
        assertEquals(promised.work(), pasted.work(), proposal::text);
      }
      for (Proposal.Edit edit : proposal.edits()) {
        Plan without =
            query
                .with(
                    proposal.edits().stream()
                        .filter(other -> !other.equals(edit))
                        .map(Proposal.Edit::assignment)
                        .toList())
                .explain();
        assertFalse(
            without.work().equals(promised.work())
                && without.facts().equals(promised.facts())
                && without.parallelSteps() == promised.parallelSteps(),
            () -> edit.text() + " is idle");
      }
      assertTrue(
          advice.proposals().stream()
              .noneMatch(
                  other ->
                      FIGURES.stream()
                          .allMatch(
                              line ->
                                  line.amount(other.cost().after().schedule())
                                      < line.amount(proposal.cost().after().schedule()))));
    }
  }

  private static Query pasted(Query query, Proposal proposal) {
    String lines =
        proposal.edits().stream().map(edit -> edit.line() + "\n").collect(Collectors.joining());
    if (proposal.edits().get(0).place().contains("script")) {
      return query.withScript(Source.of("pasted", lines + query.script().text()));
    }
    // A case's own settings stand for those of the file, which the lines replace.
    return query.with(
        query.engine().readSettings(Source.of("pasted", lines)).stream()
            .map(one -> new Assignment(one.name(), one.value(), Origin.FLAG))
            .toList());
  }
}
