package io.plansim.internal.importer.tsql;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A size as tsql prints it: in powers of 1000, rounded to one decimal.
 *
 * @param least the smallest size that prints so
 * @param most the largest
 */
record PrintedSize(long bytes, long least, long most) {
  private static final Pattern PRINTED =
      Pattern.compile("(?i)(\\d{1,19})(?:[.,](\\d{1,2}))?\\h*([kMGTPE]?)B?");
  private static final String PREFIXES = "KMGTPE";
  private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE);

  static PrintedSize parse(Position place) {
    Matcher printed = PRINTED.matcher(place.text());
    if (!printed.matches()) {
      throw new InputException(
          place,
          "'"
              + place.text()
              + "' is not a volume; write it as tsql does, such as 172.0 MB, or in bytes, such as"
              + " 171952161 B");
    }
    String prefix = printed.group(3).toUpperCase(Locale.ROOT);
    int digits = prefix.isEmpty() ? 0 : 3 * (PREFIXES.indexOf(prefix) + 1);
    BigDecimal number =
        new BigDecimal(printed.group(1) + "." + Objects.toString(printed.group(2), "0"));
    BigDecimal bytes = number.movePointRight(digits);
    if (digits == 0) {
      return new PrintedSize(whole(bytes), whole(bytes), whole(bytes));
    }
    BigDecimal halfStep = number.ulp().movePointRight(digits).multiply(new BigDecimal("0.5"));
    return new PrintedSize(
        whole(bytes),
        whole(bytes.subtract(halfStep)),
        whole(bytes.add(halfStep).subtract(BigDecimal.ONE)));
  }

  /** Whether the true size may be at most the threshold, and may be over it. */
  boolean straddles(long threshold) {
    return least <= threshold && threshold < most;
  }

  private static long whole(BigDecimal bytes) {
    return bytes.max(BigDecimal.ZERO).min(LARGEST).longValue();
  }
}
