package io.plansim.internal.settings;

/** The value of every setting of one engine at one place in a script. Immutable. */
public final class Settings implements SettingReader {
  private final SettingValue[] values;
  private final long[] codes;

  Settings(SettingValue[] values) {
    this.values = values;
    this.codes = new long[values.length];
    for (int index = 0; index < values.length; index++) {
      codes[index] = value(values[index].setting()).code();
    }
  }

  @Override
  public long code(Setting setting) {
    return codes[setting.index()];
  }

  @Override
  public boolean isSet(Setting setting) {
    return value(setting).isSet();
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
    return new Settings(copy);
  }

  /** A copy with one value parsed and replaced. */
  public Settings with(Setting setting, String text, Origin origin) {
    return with(new SettingValue(setting, setting.parse(text), text, origin));
  }
}
