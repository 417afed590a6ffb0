package io.plansim.internal.bench.clickhouse;

import io.plansim.internal.bench.random.Dice;
import java.util.List;
import java.util.stream.Stream;

/**
 * A table of events with a random key, partitions, indexes, projections and parts, and a small
 * table to join it with. The columns are always the same, so that any generated query runs on it.
 *
 * @param keyColumns the columns that its keys and indexes read, which filters prefer
 */
record GeneratedSchema(
    String script, int rows, List<String> sortKey, List<String> keyColumns, boolean replaces) {
  static final int DAYS = 400;
  static final int USERS = 700;

  private static final String COLUMNS =
      "id Int64, user UInt32, shop Int16, day Date, at DateTime, fine DateTime64(3), kind Enum8('view' = 3, 'buy' = 1, 'quit' = 7),"
          + " city LowCardinality(String), url String, score Nullable(Int32), price Decimal(10, 2), weight Float64, total Int64";
  private static final List<String> KEYS =
      List.of(
          "id",
          "user",
          "shop",
          "shop",
          "day",
          "at",
          "fine",
          "kind",
          "kind",
          "city",
          "city",
          "url",
          "score",
          "price",
          "toDate(at)",
          "toStartOfHour(at)",
          "toYYYYMM(day)",
          "toStartOfMonth(day)",
          "intDiv(id, 1000)",
          "user % 10",
          "lower(url)",
          "cityHash64(user)");
  private static final List<String> PARTITIONS =
      List.of(
          "toYYYYMM(day)",
          "toYYYYMM(at)",
          "toYear(day)",
          "toStartOfQuarter(at)",
          "toMonday(fine)",
          "shop",
          "kind",
          "city",
          "user % 4",
          "intDiv(id, 7000)",
          "(toYear(at), kind)");
  private static final List<String> INDEXES =
      List.of(
          "total TYPE minmax",
          "at TYPE minmax",
          "(day, id) TYPE minmax",
          "score TYPE minmax",
          "toDate(fine) TYPE minmax",
          "weight TYPE minmax",
          "city TYPE set(4)",
          "shop TYPE set(100)",
          "kind TYPE set(0)",
          "(shop, kind) TYPE set(12)",
          "day TYPE set(30)",
          "user TYPE bloom_filter",
          "id TYPE bloom_filter(0.01)");
  private static final List<String> PROJECTIONS =
      List.of(
          "SELECT * ORDER BY user",
          "SELECT user, day, total ORDER BY user, day",
          "SELECT city, at, total, shop ORDER BY city, at",
          "SELECT _part_offset ORDER BY total",
          "SELECT shop, sum(total), count() GROUP BY shop",
          "SELECT city, day, sum(total), max(price), count() GROUP BY city, day",
          "SELECT toDate(at), kind, sum(total) GROUP BY toDate(at), kind");

  static GeneratedSchema of(Dice dice) {
    int granule = dice.oneOf(64, 128, 256, 1000, 8192);
    int rows = granule == 8192 ? dice.between(100_000, 300_000) : dice.between(10_000, 40_000);
    List<String> key =
        dice.shuffled(KEYS).stream()
            .distinct()
            .limit(dice.oneOf(0, 1, 1, 2, 2, 2, 3, 3, 4))
            .toList();
    String partition = dice.chance(0.55) ? dice.pick(PARTITIONS) : "tuple()";
    boolean replaces = !key.isEmpty() && dice.chance(0.12);
    List<String> indexes = dice.shuffled(INDEXES).subList(0, dice.oneOf(0, 0, 1, 2));
    List<String> projections =
        dice.shuffled(PROJECTIONS).subList(0, replaces ? 0 : dice.oneOf(0, 0, 1, 2));
    StringBuilder script = new StringBuilder("CREATE TABLE events (" + COLUMNS);
    indexes.forEach(
        index ->
            script.append(
                ", INDEX i%d %s GRANULARITY %d"
                    .formatted(indexes.indexOf(index), index, dice.oneOf(1, 1, 3))));
    projections.forEach(
        query ->
            script.append(", PROJECTION p%d (%s)".formatted(projections.indexOf(query), query)));
    script.append(
        ") ENGINE = %s PARTITION BY %s%s ORDER BY tuple(%s) SETTINGS index_granularity = %d, allow_nullable_key = 1, min_bytes_for_wide_part = %d;\n"
            .formatted(
                replaces ? "ReplacingMergeTree" : "MergeTree",
                partition,
                key.size() > 2 && dice.chance(0.3)
                    ? " PRIMARY KEY (" + String.join(", ", key.subList(0, 2)) + ")"
                    : "",
                String.join(", ", key),
                granule,
                dice.oneOf(0, 10 << 20, 10 << 20)));
    script.append(inserts(dice, rows));
    script.append(
        "CREATE TABLE users (user UInt32, tier String) ENGINE = MergeTree ORDER BY user;\n");
    script.append(
        "INSERT INTO users SELECT number, concat('t', toString(number %% 5)) FROM numbers(%d);\n"
            .formatted(dice.oneOf(USERS, 15_000, 150_000)));
    script.append(dice.chance(0.5) ? "OPTIMIZE TABLE users FINAL;\n" : "");
    String definition =
        String.join(
            " ",
            Stream.of(key, List.of(partition), indexes, projections)
                .flatMap(List::stream)
                .toList());
    List<String> keyColumns =
        GeneratedQuery.COLUMNS.stream()
            .filter(column -> definition.matches(".*\\b" + column + "\\b.*"))
            .toList();
    return new GeneratedSchema(script.toString(), rows, key, keyColumns, replaces);
  }

  /** Parts that are all merged, none, or all but the last. Only a merge writes statistics. */
  private static String inserts(Dice dice, int rows) {
    int batches = dice.between(1, 3);
    int merged = dice.oneOf(0, batches, batches, batches - 1);
    String day =
        dice.chance(0.7)
            ? "intDiv(number * %d, %d)".formatted(DAYS, rows)
            : "cityHash64(number, 1) % " + DAYS;
    String shop =
        dice.chance(0.5)
            ? "cityHash64(number, 2) % 12"
            : "least(11, intDiv(1000, 40 + cityHash64(number, 2) % 1000))";
    String city =
        dice.chance(0.5) ? "cityHash64(number, 3) % 9" : "intDiv(number * 9, " + rows + ")";
    StringBuilder script = new StringBuilder(merged == 0 ? "SYSTEM STOP MERGES events;\n" : "");
    for (int batch = 0; batch < batches; batch++) {
      script.append(
          ("INSERT INTO events SELECT number, cityHash64(number) %% %d, %s, toDate('2023-11-15') + %s AS d, toDateTime(d) + cityHash64(number, 4) %% 86400 AS t,"
                  + " toDateTime64(t, 3) + 0.25, ['view', 'view', 'buy', 'quit'][1 + cityHash64(number, 5) %% 4], concat('c', toString(%s)),"
                  + " concat('/', char(97 + cityHash64(number, 6) %% 20), toString(number %% 50)), if(number %% 1000 < 30, NULL, intDiv(number, 100)),"
                  + " cityHash64(number, 7) %% 5000 / 100, number / 8, intDiv(number, 10) + cityHash64(number, 8) %% 50 FROM numbers(%d, %d)"
                  + " SETTINGS max_threads = 1, max_partitions_per_insert_block = 0;\n")
              .formatted(USERS, shop, day, city, rows / batches * batch, rows / batches));
      script.append(
          batch + 1 == merged ? "OPTIMIZE TABLE events FINAL;\nSYSTEM STOP MERGES events;\n" : "");
    }
    return script.toString();
  }
}
