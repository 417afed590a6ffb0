package io.plansim.internal.bench.clickhouse;

import static java.util.stream.Collectors.joining;

import io.plansim.internal.bench.random.Dice;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Random queries and settings for a {@link GeneratedSchema}. */
record GeneratedQuery(Dice dice, GeneratedSchema schema) {
  static final List<String> COLUMNS =
      List.of(
          "id", "user", "shop", "day", "at", "fine", "kind", "city", "url", "score", "price",
          "weight", "total");

  private static final List<String> GROUPS =
      List.of(
          "shop",
          "city",
          "kind",
          "day",
          "user",
          "toDate(at)",
          "toYYYYMM(day)",
          "toYYYYMM(at)",
          "toYear(day)",
          "city, day",
          "shop, kind");
  private static final List<String> SWITCHES =
      List.of(
          "use_partition_pruning",
          "use_statistics_for_part_pruning",
          "use_primary_key",
          "use_skip_indexes",
          "optimize_use_projections",
          "optimize_use_implicit_projections",
          "optimize_use_projection_filtering",
          "optimize_read_in_order",
          "use_partition_minmax_for_primary_key_pruning",
          "allow_aggregate_partitions_independently");

  Map<String, String> settings() {
    Map<String, String> settings =
        new LinkedHashMap<>(Map.of("max_threads", dice.oneOf("1", "2", "4", "8", "8", "16")));
    switch (dice.between(0, 14)) {
      case 0, 1 -> settings.put(dice.pick(SWITCHES), "0");
      case 2 -> settings.put("optimize_aggregation_in_order", "1");
      case 3, 4 ->
          settings.put("merge_tree_min_rows_for_concurrent_read", dice.oneOf("0", "2000", "20000"));
      case 5 -> settings.put("min_table_rows_to_use_projection_index", dice.oneOf("0", "5000"));
      case 6 -> settings.put("compatibility", dice.oneOf("24.8", "25.3", "25.8", "26.3"));
      default -> {}
    }
    return settings;
  }

  String sql() {
    String where = dice.chance(0.85) ? " WHERE " + condition(2) : "";
    String from = " FROM events" + (schema.replaces() && dice.chance(0.4) ? " FINAL" : "") + where;
    String groups = dice.pick(GROUPS);
    return switch (dice.between(0, 11)) {
      case 0, 1, 2 -> "SELECT sum(total)" + from;
      case 3 -> "SELECT " + dice.oneOf("*", "user, day", "id, total", "city, at") + from;
      case 4 ->
          "SELECT "
              + dice.oneOf("count()", "count()", "min(day), max(day)", "max(" + column() + ")")
              + from;
      case 5, 6 ->
          "SELECT "
              + groups
              + ", "
              + dice.oneOf("sum(total)", "count()", "max(price)", "avg(weight)")
              + from
              + " GROUP BY "
              + groups;
      case 7, 8, 9 ->
          "SELECT "
              + dice.oneOf("*", "user, day, total", "city, at")
              + from
              + " ORDER BY "
              + order()
              + dice.oneOf("", " LIMIT 10", " LIMIT 10");
      case 10 -> "SELECT DISTINCT " + groups + from;
      default ->
          "SELECT max(tier), sum(total) FROM (SELECT user, total"
              + from
              + ") AS e JOIN users ON e.user = users.user";
    };
  }

  private String order() {
    List<String> keys =
        new ArrayList<>(schema.sortKey().subList(0, dice.between(0, schema.sortKey().size())));
    if (keys.size() > 1 && dice.chance(0.3)) {
      keys.remove(0);
    }
    if (keys.isEmpty() || dice.chance(0.3)) {
      keys.add(
          dice.chance(0.7) ? column() : dice.oneOf("toDate(at)", "toStartOfMonth(day)", "-id"));
    }
    String direction = dice.oneOf("", "", " DESC");
    return keys.stream()
        .map(key -> key + (dice.chance(0.1) ? " DESC" : direction))
        .collect(joining(", "));
  }

  private String column() {
    return dice.pick(
        schema.keyColumns().isEmpty() || dice.chance(0.25) ? COLUMNS : schema.keyColumns());
  }

  private String condition(int depth) {
    return switch (depth == 0 ? 0 : dice.between(0, 11)) {
      case 6, 7, 8, 9 -> condition(depth - 1) + " AND " + condition(depth - 1);
      case 10 -> "(" + condition(depth - 1) + " OR " + condition(depth - 1) + ")";
      case 11 -> "NOT (" + condition(depth - 1) + ")";
      default -> test(column());
    };
  }

  private String test(String column) {
    if (dice.chance(0.3)) {
      return special(column);
    }
    return switch (dice.between(0, 7)) {
      case 0 ->
          column
              + " BETWEEN "
              + Stream.of(value(column), value(column))
                  .sorted(Comparator.comparingInt(String::length).thenComparing(text -> text))
                  .collect(joining(" AND "));
      case 1 ->
          column
              + dice.oneOf(" IN (", " IN (", " NOT IN (")
              + value(column)
              + ", "
              + value(column)
              + ")";
      default ->
          column
              + dice.oneOf(" = ", " = ", " = ", " < ", " <= ", " > ", " >= ", " != ")
              + value(column);
    };
  }

  /** A test of a function of the column, or one that suits only its type. */
  private String special(String column) {
    String compared = dice.oneOf(" = ", " = ", " < ", " >= ");
    LocalDate date = date();
    return switch (column) {
      case "day", "at", "fine" ->
          dice.oneOf(
              "toYYYYMM(" + column + ")" + compared + (date.getYear() * 100 + date.getMonthValue()),
              "toYear(" + column + ")" + compared + date.getYear(),
              "toMonth(" + column + ")" + compared + date.getMonthValue(),
              "toDate(" + column + ")" + compared + "'" + date + "'",
              "toStartOfMonth(" + column + ")" + compared + "'" + date.withDayOfMonth(1) + "'",
              column + " > toDate('" + date + "') - INTERVAL 1 WEEK");
      case "url" ->
          dice.oneOf(
              "url LIKE '/" + letter() + "%'",
              "url NOT LIKE '/" + letter() + "%'",
              "startsWith(url, '/" + letter() + "1')",
              "url LIKE '%7'",
              "lower(url) = " + value(column));
      case "city" ->
          dice.oneOf(
              "city LIKE 'c" + dice.between(0, 9) + "%'",
              "(city, shop) IN ((" + value("city") + ", 1), (" + value("city") + ", 3))");
      case "score" ->
          dice.oneOf("score IS NULL", "score IS NOT NULL", "ifNull(score, 0) > " + value(column));
      case "id", "user", "shop", "total" ->
          dice.oneOf(
              column + " + 5" + compared + value(column),
              "intDiv(" + column + ", 1000)" + compared + dice.between(0, 9),
              column + " % 10 = " + dice.between(0, 9),
              "-" + column + " > -" + value(column));
      default -> column + " = " + value(column);
    };
  }

  /** Mostly one that the column holds, and now and then one beyond them all. */
  private String value(String column) {
    int rows = schema.rows();
    return switch (column) {
      case "id" -> "" + dice.between(0, rows + rows / 10);
      case "user" -> "" + dice.between(0, GeneratedSchema.USERS + 20);
      case "shop" -> "" + dice.between(0, 12);
      case "day" -> "'" + date() + "'";
      case "at", "fine" ->
          "'%s %02d:00:00'".formatted(date(), dice.oneOf(0, 0, dice.between(0, 23)));
      case "kind" -> dice.oneOf("'view'", "'buy'", "'quit'");
      case "city" -> "'c" + dice.between(0, 9) + "'";
      case "url" -> "'/" + letter() + dice.between(0, 49) + "'";
      case "score" -> "" + dice.between(0, rows / 95);
      case "price" -> dice.between(0, 52) + ".5";
      case "weight" -> dice.between(0, rows / 7) + ".25";
      default -> "" + dice.between(0, rows / 9);
    };
  }

  private LocalDate date() {
    return LocalDate.of(2023, 11, 15).plusDays(dice.between(-10, GeneratedSchema.DAYS + 10));
  }

  private char letter() {
    return (char) ('a' + dice.between(0, 21));
  }
}
