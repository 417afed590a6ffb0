package io.plansim.internal.settings;

/** Typed reads of setting values. An unset setting gives its fallback's value, or else zero. */
public interface SettingReader {
  /** See {@link ValueSyntax}. */
  long code(Setting setting);

  /** Whether the setting or its fallback has a value, by default or by assignment. */
  boolean isSet(Setting setting);

  /** The value that a read gives, with its text and origin. */
  SettingValue value(Setting setting);

  /** In the setting's own unit. */
  default long get(Setting.Whole setting) {
    return code(setting);
  }

  default double get(Setting.Ratio setting) {
    return Double.longBitsToDouble(code(setting));
  }

  default boolean get(Setting.Flag setting) {
    return code(setting) != 0;
  }

  default <E> E get(Setting.Choice<E> setting) {
    return setting.option(code(setting));
  }
}
