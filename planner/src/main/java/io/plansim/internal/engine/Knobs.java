package io.plansim.internal.engine;

import io.plansim.internal.number.Saturating;
import io.plansim.internal.plan.Relation;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.settings.SettingValue;
import io.plansim.internal.settings.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that rules read: those of the statement at hand, under the few that a what-if holds.
 * They are kept merged in flat arrays, since reads far outnumber changes.
 */
final class Knobs {
  private final boolean[] held;
  private final long[] codes;
  private final boolean[] set;
  private final List<Setting> heldSettings = new ArrayList<>();
  private final long[] heldCodes;

  /** For each setting, the index of its {@link #source}. */
  private final int[] sources;

  private final List<Setting> withFallback;
  private Settings scope;
  private @Nullable Setting watched;
  private long nextFlip;

  Knobs(Settings settings) {
    held = new boolean[settings.size()];
    heldCodes = new long[held.length];
    codes = new long[held.length];
    set = new boolean[held.length];
    withFallback = settings.withFallback();
    sources = new int[held.length];
    Arrays.setAll(sources, index -> index);
    scope = settings;
    merge();
  }

  @SuppressWarnings("ReferenceEquality") // It only spares a copy.
  void use(Settings settings) {
    if (settings != scope) {
      scope = settings;
      merge();
    }
  }

  void hold(Setting setting, long code) {
    if (!held[setting.index()]) {
      held[setting.index()] = true;
      heldSettings.add(setting);
    }
    heldCodes[setting.index()] = code;
    overlay();
  }

  private void merge() {
    scope.copyTo(codes, set);
    overlay();
  }

  private void overlay() {
    for (int at = 0; at < heldSettings.size(); at++) {
      int index = heldSettings.get(at).index();
      codes[index] = heldCodes[index];
      set[index] = true;
    }
    for (int at = 0; at < withFallback.size(); at++) {
      int index = withFallback.get(at).index();
      int source = source(withFallback.get(at)).index();
      sources[index] = source;
      codes[index] = codes[source];
      set[index] = set[source];
    }
  }

  /** The setting whose value a read of this one gives. */
  Setting source(Setting setting) {
    Setting source = setting;
    for (Setting next = source.fallback(); next != null; next = source.fallback()) {
      if (held[source.index()] || scope.own(source).isSet()) {
        break;
      }
      source = next;
    }
    return source;
  }

  int sourceIndex(Setting setting) {
    return sources[setting.index()];
  }

  long code(Setting setting) {
    return codes[setting.index()];
  }

  boolean isSet(Setting setting) {
    return set[setting.index()];
  }

  boolean isGiven(Setting setting) {
    return held[setting.index()] || scope.own(setting).origin().layer() != Origin.Layer.DEFAULT;
  }

  SettingValue value(Setting setting) {
    Setting source = source(setting);
    long code = heldCodes[source.index()];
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
