package io.plansim;

import java.util.List;
import java.util.Optional;

/**
 * One choice that the engine makes.
 *
 * @param key its name in this plan, and in other plans of the same query
 * @param kind such as {@code join} or {@code sort}
 * @param isStrategy whether it picks among a few ways to run, rather than a count
 * @param subject the part of the query, such as "events ⋈ users"
 * @param choice what was chosen, such as {@code map}
 * @param certainty what it rests on
 * @param caveats why it is less than exact
 * @param premises what was found before any alternative was tried
 * @param alternatives the options, in the order that the engine tries them
 * @param place the part of the script that it is about
 */
public record Decision(
    String key,
    String kind,
    boolean isStrategy,
    String subject,
    String choice,
    Certainty certainty,
    List<String> caveats,
    List<Reason> premises,
    List<Alternative> alternatives,
    Optional<Place> place) {

  /**
   * One option that was weighed.
   *
   * @param name such as {@code map}
   * @param won whether it was chosen
   * @param reasons the tests made; a loser's last test is why it lost
   */
  public record Alternative(String name, boolean won, List<Reason> reasons) {}

  /**
   * One thing that a rule found.
   *
   * @param text for people; its wording may change
   * @param setting the name of the setting involved
   * @param comparison the numbers, if it compares two
   */
  public record Reason(String text, Optional<String> setting, Optional<Comparison> comparison) {}

  /**
   * A value against its bound.
   *
   * @param measured the value, in bytes if it is a size
   * @param bound in the same unit
   * @param held whether the test passed
   */
  public record Comparison(double measured, double bound, boolean held) {}
}
