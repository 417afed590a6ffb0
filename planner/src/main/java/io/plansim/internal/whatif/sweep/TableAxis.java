package io.plansim.internal.whatif.sweep;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.document.Quantities;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** The size of one table in bytes, with its other statistics in proportion. */
public record TableAxis(Table table) implements Axis {
  public static final String PREFIX = "scale:";

  /** With no range given, a table grows at least this many times, and at least to a terabyte. */
  private static final long USUAL_GROWTH = 1000;

  private static final long LEAST_STRIDE = Units.KIB;

  /** The table of this query that a user means, also by the last part of its path. */
  static TableAxis named(String name, Simulation simulation) {
    // A query that is rejected while it is prepared lists no tables.
    List<Table> read =
        simulation.tables().isEmpty()
            ? simulation.query().sizes().catalog().tables()
            : simulation.tables();
    List<Table> meant = simulation.query().sizes().catalog().meantBy(name);
    List<Table> matches =
        read.stream()
            .filter(table -> meant.isEmpty() ? endsIn(table, name) : meant.contains(table))
            .toList();
    if (matches.size() == 1) {
      return new TableAxis(matches.get(0));
    }
    if (matches.isEmpty()) {
      String hint = Nearest.hint(name, names(read));
      throw new InputException(
          "the query reads no table named "
              + name
              + (hint.isEmpty() ? "; it reads " + String.join(", ", names(read)) : hint));
    }
    throw new InputException(
        PREFIX + name + " could mean any of " + String.join(", ", names(matches)) + "; name one");
  }

  private static boolean endsIn(Table table, String name) {
    return table.name().toLowerCase(Locale.ROOT).endsWith("/" + name.toLowerCase(Locale.ROOT));
  }

  private static List<String> names(List<Table> tables) {
    return tables.stream().map(Table::qualifiedName).toList();
  }

  /**
   * The next size to look at on the way to another. An estimate can rise and fall again as a table
   * grows, so equal states are trusted only between sizes that are near each other.
   */
  static long stride(long from, long end) {
    return end < from
        ? Math.max(end, from - Math.max(LEAST_STRIDE, from / 3))
        : Math.min(end, Saturating.add(from, Math.max(LEAST_STRIDE, from / 2)));
  }

  public long bytes(Simulation simulation) {
    return simulation.query().sizes().table(table).bytes();
  }

  @Override
  public String name() {
    return PREFIX + table.qualifiedName();
  }

  @Override
  public String shortName() {
    return table.qualifiedName();
  }

  @Override
  public String unit() {
    return "bytes";
  }

  @Override
  public boolean isListed() {
    return false;
  }

  @Override
  public Range wholeRange(Simulation simulation) {
    long grown = Saturating.multiply(bytes(simulation), USUAL_GROWTH);
    return new Range(this, 0, Math.max(grown, Units.TIB));
  }

  @Override
  public OptionalLong current(Simulation simulation) {
    return OptionalLong.of(bytes(simulation));
  }

  @Override
  public long parse(String text) {
    return Quantities.bytes(text, "the size of " + shortName(), null);
  }

  @Override
  public Object value(long position) {
    return position;
  }

  @Override
  public String text(long position) {
    return Long.toString(position);
  }

  @Override
  public Query holding(Query query, long position) {
    return query.withSizes(query.sizes().withBytes(table, position));
  }
}
