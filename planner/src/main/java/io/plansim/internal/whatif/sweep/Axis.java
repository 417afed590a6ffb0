package io.plansim.internal.whatif.sweep;

import io.plansim.internal.number.Units;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import java.util.OptionalLong;

/**
 * Something that a what-if varies. Its values are whole-numbered positions, in the order of the
 * values: a size or count itself, a ratio's bits, an option's place.
 */
public sealed interface Axis permits SettingAxis, TableAxis {
  /** The axis that a user names: a setting, or {@code scale:TABLE}. */
  static Axis named(String name, Simulation simulation) {
    return name.regionMatches(true, 0, TableAxis.PREFIX, 0, TableAxis.PREFIX.length())
        ? TableAxis.named(name.substring(TableAxis.PREFIX.length()).strip(), simulation)
        : SettingAxis.of(simulation.query().engine().settings().meantBy(name));
  }

  String name();

  /** The name for a heading. */
  String shortName();

  /** What the values count, such as "bytes"; or empty. */
  String unit();

  /** Whether the values are a few options, each planned on its own, rather than numbers. */
  boolean isListed();

  /** What is swept when the user gives no range. */
  Range wholeRange(Simulation simulation);

  /** Where the query stands now; empty for a setting that is unset. */
  OptionalLong current(Simulation simulation);

  /** The position of a value that a user has typed. */
  long parse(String text);

  /** The value as JSON holds it: a number in the axis's own unit, a boolean or a text. */
  Object value(long position);

  /** The value exactly, spelled so that {@link #parse} reads it. */
  String text(long position);

  /** The value as a number, to measure how far apart two are. */
  default double magnitude(long position) {
    return (double) position;
  }

  /** The position nearest to a {@link #magnitude}. */
  default long positionOf(double magnitude) {
    return Math.round(magnitude);
  }

  /** How many doublings or halvings lie between two values; to or from zero counts as many. */
  default double doublings(long one, long other) {
    double floor = 0x1p-10;
    double ratio = Math.max(floor, magnitude(one)) / Math.max(floor, magnitude(other));
    return Math.min(100, Math.abs(StrictMath.log(ratio) / StrictMath.log(2)));
  }

  /** How many bytes one step of the value is; 0 unless it is a size. */
  default long bytesEach() {
    return unit().equals("bytes") ? 1 : 0;
  }

  /** The value rounded for reading. */
  default String roughly(long position) {
    if (isListed() || position < 0) {
      return text(position);
    }
    return bytesEach() > 0
        ? Units.bytes(magnitude(position) * (double) bytesEach())
        : Units.count(magnitude(position));
  }

  /** A query moved to a position, whatever its script says. */
  Query holding(Query query, long position);
}
