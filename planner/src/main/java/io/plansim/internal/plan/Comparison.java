package io.plansim.internal.plan;

import io.plansim.internal.settings.Setting;
import org.jspecify.annotations.Nullable;

/**
 * A threshold test of some rule; a constant. In its labels {@code {0}} and {@code {1}} stand for
 * the subjects that the rule is looking at. It reads as "label value sign boundLabel bound": "users
 * in memory 3.73G > yt.MapJoinLimit 2G (default)".
 *
 * @param setting the setting that the bound is, or is proportional to
 */
public record Comparison(
    Measure measure,
    String label,
    Relation relation,
    String boundLabel,
    @Nullable Setting setting) {

  /** Against a setting. */
  public static Comparison of(Measure measure, String label, Relation relation, Setting setting) {
    return new Comparison(measure, label, relation, "", setting);
  }

  /** Against a constant or another measured value. */
  public static Comparison of(Measure measure, String label, Relation relation, String boundLabel) {
    return new Comparison(measure, label, relation, boundLabel, null);
  }

  /** Says that the bound, such as "all shards", comes from a setting. */
  public Comparison from(Setting source) {
    return new Comparison(measure, label, relation, boundLabel, source);
  }
}
