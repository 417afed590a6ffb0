package io.plansim.internal.engine;

import io.plansim.internal.number.Saturating;
import io.plansim.internal.plan.Relation;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.settings.SettingValue;
import io.plansim.internal.settings.Settings;
import org.jspecify.annotations.Nullable;

/** The settings that a what-if holds at values of its own, over whatever the script says. */
final class Knobs {
  private final boolean[] held;
  private final long[] codes;
  private @Nullable Setting watched;
  private long nextFlip;

  Knobs(int settingCount) {
    held = new boolean[settingCount];
    codes = new long[settingCount];
  }

  void hold(Setting setting, long code) {
    held[setting.index()] = true;
    codes[setting.index()] = code;
  }

  void release(Setting setting) {
    held[setting.index()] = false;
  }

  /** The setting whose value a read of this one gives. */
  Setting source(Setting setting, Settings scope) {
    Setting source = setting;
    for (Setting next = source.fallback(); next != null; next = source.fallback()) {
      if (held[source.index()] || scope.own(source).isSet()) {
        break;
      }
      source = next;
    }
    return source;
  }

  long code(Setting source, Settings scope) {
    return held[source.index()] ? codes[source.index()] : scope.code(source);
  }

  boolean isSet(Setting source, Settings scope) {
    return held[source.index()] || scope.own(source).isSet();
  }

  SettingValue value(Setting source, Settings scope) {
    long code = codes[source.index()];
    return held[source.index()]
        ? new SettingValue(source, code, source.format(code), Origin.WHAT_IF)
        : scope.own(source);
  }

  void watch(@Nullable Setting setting) {
    watched = setting;
  }

  boolean isWatching() {
    return watched != null;
  }

  void startRun() {
    nextFlip = Long.MAX_VALUE;
  }

  long nextFlip() {
    return nextFlip;
  }

  /** Solves a comparison for the watched setting, taking its bound as proportional to that. */
  void solve(Setting source, Relation relation, long measured, long bound) {
    if (!source.equals(watched) || measured < 0) {
      return;
    }
    long value = codes[source.index()];
    long boundPerUnit = value > 0 && bound >= value ? bound / value : source.unitSize();
    boolean flipsAtEquality = relation == Relation.AT_MOST || relation == Relation.ABOVE;
    long flip = Saturating.ceilDiv(Saturating.add(measured, flipsAtEquality ? 0 : 1), boundPerUnit);
    if (flip > value) {
      nextFlip = Math.min(nextFlip, flip);
    }
  }
}
