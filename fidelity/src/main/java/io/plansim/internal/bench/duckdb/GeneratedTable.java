package io.plansim.internal.bench.duckdb;

import static java.util.stream.Collectors.joining;

import io.plansim.internal.bench.random.Dice;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A table of seeded size and columns. Column names are unique among all tables. */
public record GeneratedTable(String name, long rows, List<Field> fields) {
  /** What a column is for in a query. */
  enum Kind {
    ID,
    KEY,
    INTEGER,
    DOUBLE,
    STRING,
    DATE
  }

  /**
   * A column with about {@code values} different values, from {@code least} upwards.
   *
   * @param formula gives it from the row number {@code i}, in DuckDB's SQL
   */
  record Field(String name, Kind kind, long least, long values, String formula) {
    boolean isInteger() {
      return kind == Kind.ID || kind == Kind.KEY || kind == Kind.INTEGER;
    }

    /** A constant among the column's values, or now and then just outside them. */
    String constant(Dice dice) {
      long value =
          least + (dice.chance(0.04) ? dice.oneOf(-1L, values) : dice.between(0, (int) values - 1));
      return switch (kind) {
        case STRING -> "'v" + Math.abs(value) + "'";
        case DATE -> "DATE '" + LocalDate.ofEpochDay(value) + "'";
        case DOUBLE -> value + ".25";
        default -> Long.toString(value);
      };
    }
  }

  /**
   * Sizes on both sides of DuckDB's thresholds, others at random, and two that outgrow small
   * budgets.
   */
  public static List<GeneratedTable> all(Dice dice, long mostRows) {
    List<Long> sizes =
        new ArrayList<>(
            List.of(
                dice.size(3, 7), dice.size(20, 30), dice.size(980, 1020), dice.size(4900, 5100)));
    IntStream.range(0, 6).forEach(i -> sizes.add(dice.size(100, (double) mostRows / 8)));
    sizes.add(dice.size((double) mostRows / 4, (double) mostRows / 2));
    sizes.add(dice.size((double) mostRows * 0.8, (double) mostRows));
    List<Long> shuffled = dice.shuffled(sizes);
    return IntStream.range(0, sizes.size())
        .mapToObj(i -> of(Character.toString('a' + i), shuffled.get(i), sizes, dice))
        .toList();
  }

  private static GeneratedTable of(String letter, long rows, List<Long> sizes, Dice dice) {
    List<Field> fields = new ArrayList<>();
    fields.add(new Field(letter + "_id", Kind.ID, 0, rows, "i"));
    for (int i = 1; i <= 3; i++) {
      fields.add(field(letter + "_key" + i, Kind.KEY, 0, dice.pick(sizes), dice));
    }
    fields.add(field(letter + "_code", Kind.INTEGER, 0, dice.size(2, 100), dice));
    fields.add(
        field(
            letter + "_amount",
            Kind.INTEGER,
            dice.between(-50, 500),
            dice.size(50, 100_000),
            dice));
    fields.add(field(letter + "_price", Kind.DOUBLE, 0, dice.size(100, 100_000), dice));
    fields.add(field(letter + "_name", Kind.STRING, 0, dice.size(5, 100_000), dice));
    fields.add(field(letter + "_day", Kind.DATE, 18_000, dice.size(30, 8000), dice));
    return new GeneratedTable("t" + letter, rows, dice.shuffled(fields));
  }

  private static Field field(String name, Kind kind, long least, long values, Dice dice) {
    String number =
        "(hash(i + " + dice.between(1, 1 << 30) + ") % " + values + ")::BIGINT + " + least;
    String formula =
        switch (kind) {
          case STRING -> "'v' || (" + number + ")";
          case DATE -> "DATE '1970-01-01' + (" + number + ")::INTEGER";
          case DOUBLE -> "(" + number + ")::DOUBLE + 0.5";
          default ->
              dice.chance(kind == Kind.KEY ? 0.15 : 0.5) ? "(" + number + ")::INTEGER" : number;
        };
    return new Field(
        name,
        kind,
        least,
        values,
        dice.chance(0.15) ? "CASE WHEN i % 7 <> 2 THEN " + formula + " END" : formula);
  }

  /** The query that gives its rows. */
  String contents() {
    return fields.stream()
        .map(field -> field.formula() + " AS " + field.name())
        .collect(joining(", ", "SELECT ", " FROM range(" + rows + ") r(i)"));
  }
}
