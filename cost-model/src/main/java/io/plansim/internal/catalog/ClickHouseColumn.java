package io.plansim.internal.catalog;

import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What only ClickHouse reads of a column.
 *
 * @param type as it was declared, such as {@code LowCardinality(String)}
 * @param alias the expression of an ALIAS column, which is not stored
 * @param materialized whether it is stored, but left out of {@code *}
 * @param sketchDistinct the distinct count that the engine's own statistics give
 */
public record ClickHouseColumn(
    Optional<String> type,
    Optional<String> alias,
    boolean materialized,
    OptionalLong sketchDistinct) {
  public static final ClickHouseColumn NONE =
      new ClickHouseColumn(Optional.empty(), Optional.empty(), false, OptionalLong.empty());

  private static final Pattern NAME =
      Pattern.compile(
          "^(?:(?:LowCardinality|Nullable)\\s*+\\(\\s*+|SimpleAggregateFunction\\(\\w++,\\s*+)*+(\\w*+)");

  private static final Pattern QUOTED =
      Pattern.compile("'((?:[^'\\\\]++|\\\\.)*+)'(?:\\s*+=\\s*+(-?\\d{1,9}))?");

  public ClickHouseColumn withSketchDistinct(OptionalLong count) {
    return new ClickHouseColumn(type, alias, materialized, count);
  }

  /** The type's name without wrappers and parameters, such as {@code Enum8}; empty if unknown. */
  public String typeName() {
    if (type.isEmpty()) {
      return "";
    }
    Matcher name = NAME.matcher(type.get());
    return name.lookingAt() ? name.group(1) : "";
  }

  public boolean isEnum() {
    return typeName().startsWith("Enum");
  }

  public boolean isLowCardinality() {
    return type.orElse("").startsWith("LowCardinality");
  }

  /** The number of each name of an Enum, by which it sorts; empty for another type. */
  public Map<String, Long> enumNumbers() {
    if (!isEnum()) {
      return Map.of();
    }
    Map<String, Long> numbers = new LinkedHashMap<>();
    Matcher member = QUOTED.matcher(type.orElseThrow());
    long number = 0;
    while (member.find()) {
      number = member.group(2) == null ? number + 1 : Long.parseLong(member.group(2));
      numbers.put(member.group(1).replaceAll("\\\\(.)", "$1"), number);
    }
    return numbers;
  }

  /** The time zone that a DateTime type names. */
  public Optional<ZoneId> timeZone() {
    Matcher zone = QUOTED.matcher(typeName().startsWith("DateTime") ? type.orElseThrow() : "");
    return zone.find() ? zoneNamed(zone.group(1)) : Optional.empty();
  }

  /** Empty if no zone has the name. */
  public static Optional<ZoneId> zoneNamed(String name) {
    return Optional.of(name).filter(Zones.NAMES::contains).map(ZoneId::of);
  }

  /** Loaded on first use, since most catalogs name no zone. */
  private static final class Zones {
    static final Set<String> NAMES = ZoneId.getAvailableZoneIds();
  }
}
