package io.plansim.internal.settings;

import io.plansim.internal.number.Units;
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

  /** For reading: with its unit where that is not plain, and a long run of bytes rounded. */
  public String readable() {
    if (text == null) {
      return "unset";
    }
    if (setting.unitSize() > 1 && text.matches("\\d+")) {
      return text + " " + setting.unit();
    }
    return setting.unit().equals("bytes") && text.matches("\\d{7,}")
        ? Units.bytes((double) code)
        : text;
  }
}
