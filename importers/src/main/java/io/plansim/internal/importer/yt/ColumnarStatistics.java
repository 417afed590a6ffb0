package io.plansim.internal.importer.yt;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.importer.common.ColumnSummary;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One table's answer from {@code get_table_columnar_statistics}. */
record ColumnarStatistics(Yson answer, long tableRows) {
  static final String WEIGHTS = "column_data_weights";

  private static final Pattern WHOLE = Pattern.compile("-?\\d{1,18}");

  Set<String> columnNames() {
    return answer.get(WEIGHTS).map(Yson::entries).orElse(Map.of()).keySet();
  }

  /** Whether some chunks are too old to have statistics by column. */
  boolean isPartial() {
    return answer.count("legacy_chunks_data_weight").orElse(0L) > 0;
  }

  Column addTo(Column column, String ytType) {
    String name = column.name();
    Column.Builder builder = column.toBuilder();
    count(WEIGHTS, name).ifPresent(builder::bytes);
    if (isPartial()) {
      return builder.build();
    }
    count("column_estimated_unique_counts", name)
        .ifPresent(distinct -> builder.distinct(Math.min(distinct, tableRows)));
    Long nulls =
        count("column_non_null_value_counts", name)
            .map(values -> Math.max(0, tableRows - values))
            .orElse(null);
    ColumnSummary summary = new ColumnSummary(column.type());
    summary.add(
        tableRows,
        nulls,
        bound("column_min_values", name, ytType),
        bound("column_max_values", name, ytType));
    return summary.addTo(builder).build();
  }

  private Optional<Long> count(String statistic, String column) {
    return answer.get(statistic).flatMap(byColumn -> byColumn.count(column));
  }

  /** Moments are counts of days, seconds or microseconds; a decimal is in a binary form. */
  private @Nullable String bound(String statistic, String column, String ytType) {
    String value =
        answer
            .get(statistic)
            .flatMap(byColumn -> byColumn.get(column))
            .map(Yson::text)
            .orElse(null);
    if (value == null || ytType.equals("decimal")) {
      return null;
    }
    if (!WHOLE.matcher(value).matches()) {
      return value;
    }
    long number = Long.parseLong(value);
    try {
      return switch (ytType) {
        case "date", "date32" -> LocalDate.ofEpochDay(number).toString();
        case "datetime", "datetime64" -> Instant.ofEpochSecond(number).toString();
        case "timestamp", "timestamp64" -> Instant.EPOCH.plus(number, ChronoUnit.MICROS).toString();
        default -> value;
      };
    } catch (DateTimeException outOfRange) {
      return null;
    }
  }
}
