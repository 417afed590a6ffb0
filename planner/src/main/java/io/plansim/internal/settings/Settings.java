package io.plansim.internal.settings;

import java.util.Arrays;
import java.util.List;

/** The value of every setting of one engine at one place in a script. Immutable. */
public final class Settings implements SettingReader {
  private final SettingValue[] values;
  private final long[] codes;
  private final boolean[] set;
  private final List<Setting> withFallback;

  Settings(SettingValue[] values) {
    this(
        values,
        Arrays.stream(values)
            .map(SettingValue::setting)
            .filter(setting -> setting.fallback() != null)
            .toList());
  }

  private Settings(SettingValue[] values, List<Setting> withFallback) {
    this.values = values;
    this.withFallback = withFallback;
    this.set = new boolean[values.length];
    this.codes = new long[values.length];
    for (int index = 0; index < values.length; index++) {
      SettingValue value = value(values[index].setting());
      codes[index] = value.code();
      set[index] = value.isSet();
    }
  }

  @Override
  public long code(Setting setting) {
    return codes[setting.index()];
  }

  @Override
  public boolean isSet(Setting setting) {
    return set[setting.index()];
  }

  @Override
  public SettingValue value(Setting setting) {
    SettingValue own = own(setting);
    Setting fallback = setting.fallback();
    return own.isSet() || fallback == null ? own : value(fallback);
  }

  /** The setting's own value, with no regard to its fallback. */
  public SettingValue own(Setting setting) {
    return values[setting.index()];
  }

  /** The settings that take another's value while they are unset. */
  public List<Setting> withFallback() {
    return withFallback;
  }

  /**
   * Fills both arrays, by {@link Setting#index}, with what {@link #code} and {@link #isSet} give.
   */
  public void copyTo(long[] allCodes, boolean[] allSet) {
    System.arraycopy(codes, 0, allCodes, 0, codes.length);
    System.arraycopy(set, 0, allSet, 0, set.length);
  }

  public int size() {
    return values.length;
  }

  /** A copy with one value replaced, unless a what-if holds that setting. */
  public Settings with(SettingValue value) {
    if (own(value.setting()).origin().layer() == Origin.Layer.WHAT_IF
        && value.origin().layer() != Origin.Layer.WHAT_IF) {
      return this;
    }
    SettingValue[] copy = values.clone();
    copy[value.setting().index()] = value;
    return new Settings(copy, withFallback);
  }
}
