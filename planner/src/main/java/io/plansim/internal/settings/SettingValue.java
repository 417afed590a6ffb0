package io.plansim.internal.settings;

import org.jspecify.annotations.Nullable;

/**
 * The value that a setting has.
 *
 * @param code see {@link ValueSyntax}; 0 if unset
 * @param text as the engine spells it; null if unset
 */
public record SettingValue(Setting setting, long code, @Nullable String text, Origin origin) {
  public boolean isSet() {
    return text != null;
  }

  /** Such as {@code yt.MapJoinLimit 2048M (default)}. */
  @Override
  public String toString() {
    return setting.shortName() + " " + (text == null ? "unset" : text) + " (" + origin + ")";
  }
}
