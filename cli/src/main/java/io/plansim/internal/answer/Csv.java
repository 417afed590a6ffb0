package io.plansim.internal.answer;

import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import io.plansim.internal.engine.Fact;
import io.plansim.internal.text.FactText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows as CSV that a spreadsheet shows as they are. */
public final class Csv {
  private static final Pattern LIKE_A_FORMULA =
      Pattern.compile("(?s)[=+@\\t\\r].*|-(?![\\d.E-]+$).*");

  private Csv() {}

  public static String of(List<List<String>> rows) {
    List<List<String>> safe =
        rows.stream().map(row -> row.stream().map(Csv::asText).toList()).toList();
    try {
      return new CsvMapper()
          .enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING)
          .writeValueAsString(safe);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String asText(String cell) {
    return LIKE_A_FORMULA.matcher(cell).matches() ? "'" + cell : cell;
  }

  /** Null is an empty cell; the rest is written as a fact is. */
  public static List<String> row(@Nullable Object... cells) {
    return Arrays.stream(cells).map(Csv::cell).toList();
  }

  /** Some cells, and then one for each of the facts. */
  static List<String> withFacts(List<String> cells, List<Fact> columns, Map<String, Object> facts) {
    return Stream.concat(cells.stream(), columns.stream().map(fact -> cell(facts.get(fact.name()))))
        .toList();
  }

  static List<String> withNames(List<String> cells, List<Fact> columns) {
    return Stream.concat(cells.stream(), columns.stream().map(Fact::name)).toList();
  }

  private static String cell(@Nullable Object value) {
    return value == null ? "" : FactText.of(value);
  }
}
