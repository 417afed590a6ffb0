package io.plansim.internal.whatif.advice;

import io.plansim.internal.cost.ClusterProfile;
import io.plansim.internal.engine.Engine;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.simulate.Simulation;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What to change, or why nothing will do.
 *
 * @param wanted the goals in words; none for advice on cost
 * @param standing what today's plan has instead of the goals
 * @param proposals the best first
 * @param closest for goals out of reach, what came nearest, if anything helped
 * @param reasons why the goals are out of reach
 * @param cures what would help other than settings
 */
public record Advice(
    Outcome outcome,
    List<String> wanted,
    Plan today,
    String standing,
    List<Proposal> proposals,
    Optional<Proposal> closest,
    List<String> reasons,
    List<String> cures) {
  private static final int MOST_WAYS = 3;

  /** How a search ended. */
  public enum Outcome {
    /** Today's plan meets the goals, or no change is noticeably cheaper. */
    NOTHING_TO_DO,
    FOUND,
    OUT_OF_REACH;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** The smallest changes of one or two settings that meet every goal; see {@link Goal#FORMS}. */
  public static Advice toward(Simulation simulation, List<String> wants, ClusterProfile profile) {
    Plan today = simulation.explain();
    Engine engine = simulation.query().engine();
    List<Goal> goals = wants.stream().map(want -> Goal.parse(want, engine, today)).toList();
    List<String> wanted = goals.stream().map(Goal::text).toList();
    GoalSearch search = new GoalSearch(simulation, today, goals);
    if (search.isMet(today)) {
      return reached(wanted, today, "", List.of());
    }
    List<Proposal> proposals =
        search.ways().stream()
            .map(moves -> Proposal.of(moves, simulation, today, profile))
            .filter(proposal -> search.isMet(proposal.diff().after()))
            .limit(MOST_WAYS)
            .toList();
    Obstacles obstacles = search.obstacles();
    String standing = obstacles.standing(today);
    if (!proposals.isEmpty()) {
      return reached(wanted, today, standing, proposals);
    }
    Optional<Proposal> closest =
        Optional.of(search.closest())
            .filter(moves -> !moves.isEmpty())
            .map(moves -> Proposal.of(moves, simulation, today, profile));
    List<String> reasons =
        obstacles.reasons(closest.map(near -> near.diff().after()).orElse(today));
    return new Advice(
        Outcome.OUT_OF_REACH,
        wanted,
        today,
        standing,
        List.of(),
        closest,
        reasons,
        obstacles.cures());
  }

  /**
   * The cheapest plans in which no job holds more than the cap, as a few trade-offs. A query that
   * is rejected, or over the cap, first needs the change that mends that.
   */
  public static Advice cheaper(Simulation simulation, long memoryCap, ClusterProfile profile) {
    Plan today = simulation.explain();
    if (today.refusal() != null || today.work().jobMemoryBytes() > memoryCap) {
      String goal = today.refusal() != null ? "no-error" : "memory<=" + memoryCap;
      return toward(simulation, List.of(goal), profile);
    }
    List<Proposal> proposals =
        new TradeOffs(simulation, today, memoryCap, profile)
            .best().stream()
                .map(moves -> Proposal.of(moves, simulation, today, profile))
                .filter(proposal -> proposal.cost().isComparable())
                .toList();
    return reached(List.of(), today, "", proposals);
  }

  /** The cap when the user names none: twice what the largest job holds today, and at least 4G. */
  public static long usualMemoryCap(Plan today) {
    return Math.max(4 * Units.GIB, Saturating.multiply(2, today.work().jobMemoryBytes()));
  }

  private static Advice reached(
      List<String> wanted, Plan today, String standing, List<Proposal> proposals) {
    Outcome outcome = proposals.isEmpty() ? Outcome.NOTHING_TO_DO : Outcome.FOUND;
    return new Advice(
        outcome, wanted, today, standing, proposals, Optional.empty(), List.of(), List.of());
  }
}
