package io.plansim.internal.serve;

import com.google.common.collect.Sets;
import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.json.Json;
import io.plansim.internal.plan.Refusal;
import io.plansim.internal.simulate.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The columns that a script names of tables that the catalog lacks. The engine's own binder finds
 * them: each name that it cannot resolve goes to the likeliest table that lets it get further.
 */
final class ColumnGuess {
  private static final int MOST_COLUMNS = 300;
  private static final String PLACEHOLDER = "plansim_placeholder";
  private static final String WORD = "(?:[\\p{L}_][\\p{L}\\p{N}_]*+|`[^`]++`|\"[^\"]++\")";
  private static final Pattern NAME = Pattern.compile("(?:(" + WORD + ")\\.)*(" + WORD + ")");
  private static final Pattern KEY = Pattern.compile("(?i).*(id|key|count|number|year)");
  private static final Pattern DAY = Pattern.compile("(?i).*(date|day)");
  private static final Pattern MOMENT = Pattern.compile("(?i)ts|.*(_at|_ts|time|timestamp)");

  private final Query query;
  private final String script;
  private final Map<String, Set<String>> columns = new LinkedHashMap<>();

  private ColumnGuess(Query query, List<String> missing) {
    this.query = query;
    script = query.script().text();
    missing.forEach(table -> columns.put(table, new LinkedHashSet<>()));
  }

  /** The names and likely types of the columns of one of the missing tables. */
  static List<Map<String, String>> of(Query query, List<String> missing, String table) {
    if (!missing.contains(table)) {
      return List.of();
    }
    ColumnGuess guess = new ColumnGuess(query, missing);
    Optional<Position> slip = guess.firstSlip();
    for (int found = 0;
        found < MOST_COLUMNS && slip.isPresent() && guess.mend(slip.get());
        found++) {
      slip = guess.firstSlip();
    }
    return guess.described(guess.columns.getOrDefault(table, Set.of()));
  }

  private Optional<Position> firstSlip() {
    List<Map<String, Object>> tables = new ArrayList<>();
    columns.forEach(
        (table, names) ->
            tables.add(
                Map.of(
                    "name",
                    table,
                    "rows",
                    1000L,
                    "bytes",
                    100_000L,
                    "columns",
                    described(Sets.union(Set.of(PLACEHOLDER), names)))));
    try {
      Catalog guessed =
          CatalogReader.read(Source.of("guess.json", Json.of(Map.of("tables", tables)).toString()));
      Refusal refusal =
          query
              .withSizes(query.sizes().over(query.sizes().catalog().with(guessed.tables())))
              .explain()
              .refusal();
      return refusal == null ? Optional.empty() : Optional.ofNullable(refusal.position());
    } catch (InputException e) {
      return Optional.ofNullable(e.position());
    }
  }

  private boolean mend(Position slip) {
    Matcher name =
        NAME.matcher(slip.source().text()).region(slip.start(), slip.source().text().length());
    if (!name.lookingAt()) {
      return false;
    }
    String column = name.group(2).replaceAll("[`\"]", "");
    String qualifier = Objects.requireNonNullElse(name.group(1), "");
    List<String> likeliest =
        columns.keySet().stream()
            .sorted(
                Comparator.comparingLong(table -> distance(table, qualifier, column, slip.start())))
            .toList();
    // A key in USING must be in two tables at once.
    return likeliest.stream().anyMatch(table -> helps(List.of(table), column, slip))
        || (likeliest.size() > 1 && helps(likeliest.subList(0, 2), column, slip));
  }

  private boolean helps(List<String> tables, String column, Position slip) {
    List<Set<String>> gained =
        tables.stream().map(columns::get).filter(names -> !names.contains(column)).toList();
    gained.forEach(names -> names.add(column));
    boolean helps =
        !gained.isEmpty() && firstSlip().filter(next -> next.start() == slip.start()).isEmpty();
    if (!helps) {
      gained.forEach(names -> names.remove(column));
    }
    return helps;
  }

  /** The table of that alias first, then one with the column's initial, then the nearest. */
  private long distance(String table, String qualifier, String column, int at) {
    String last = table.substring(table.lastIndexOf('/') + 1);
    Matcher mention =
        Pattern.compile("(?i)\\b" + Pattern.quote(last) + "\\b[`\"')]*(?:\\s+AS)?\\s*(\\w*)")
            .matcher(script);
    long distance = script.length();
    while (mention.find()) {
      if (!qualifier.isEmpty()
          && (qualifier.equalsIgnoreCase(mention.group(1)) || qualifier.equalsIgnoreCase(last))) {
        return Long.MIN_VALUE;
      }
      distance = Math.min(distance, Math.abs(mention.start() - at));
    }
    int prefix = column.indexOf('_');
    boolean initial = (prefix == 1 || prefix == 2) && last.regionMatches(true, 0, column, 0, 1);
    boolean rightLength =
        (prefix == 2)
            == columns.keySet().stream()
                .anyMatch(other -> !other.equals(table) && table.startsWith(other));
    return distance - (initial ? (rightLength ? 2L : 1L) * script.length() : 0);
  }

  private List<Map<String, String>> described(Set<String> names) {
    return names.stream().map(name -> Map.of("name", name, "type", type(name))).toList();
  }

  private String type(String column) {
    String name = "\\b" + Pattern.quote(column) + "\\b[`\"]?";
    if (DAY.matcher(column).matches()) {
      return "date";
    }
    if (MOMENT.matcher(column).matches()) {
      return "timestamp";
    }
    if (isFound(name + "\\s*(?:[!=<>]+|LIKE|IN\\s*\\()\\s*'")) {
      return "string";
    }
    if (KEY.matcher(column).matches()) {
      return "int64";
    }
    boolean numeric =
        isFound("(?:(?:sum|avg)\\s*\\(|[-+*/] )\\s*(?:\\w+\\.)?" + name)
            || isFound(name + "\\s*(?:[-+*/] |(?:[!=<>]+|BETWEEN)\\s*[\\d.])");
    return numeric ? "double" : "string";
  }

  private boolean isFound(String pattern) {
    return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).matcher(script).find();
  }
}
