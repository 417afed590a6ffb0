package io.plansim.internal.calcite;

import java.time.Duration;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalLiteral.IntervalValue;
import org.apache.calcite.sql.parser.SqlParserUtil;

/** Reads Calcite's interval literals. */
final class Intervals {
  private Intervals() {}

  static boolean countsMonths(SqlIntervalLiteral literal) {
    return valueOf(literal).getIntervalQualifier().isYearMonth();
  }

  static long months(SqlIntervalLiteral literal) {
    return valueOf(literal).getSign() * SqlParserUtil.intervalToMonths(valueOf(literal));
  }

  static Duration span(SqlIntervalLiteral literal) {
    return Duration.ofMillis(
        valueOf(literal).getSign() * SqlParserUtil.intervalToMillis(valueOf(literal)));
  }

  static boolean isWholeDays(Duration span) {
    return span.equals(Duration.ofDays(span.toDays()));
  }

  private static IntervalValue valueOf(SqlIntervalLiteral literal) {
    return literal.getValueAs(IntervalValue.class);
  }
}
