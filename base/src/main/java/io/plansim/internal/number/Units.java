package io.plansim.internal.number;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers as plansim prints them, the same in every locale. */
public final class Units {
  public static final long KIB = 1L << 10;
  public static final long MIB = 1L << 20;
  public static final long GIB = 1L << 30;
  public static final long TIB = 1L << 40;

  private static final String[] BYTE_SUFFIXES = {"B", "K", "M", "G", "T", "P", "E"};
  private static final String[] COUNT_SUFFIXES = {"", "k", "M", "bn", "tn"};

  private Units() {}

  /** Three digits and a suffix in powers of 1024: {@code 3.73G}, {@code 954M}, {@code 12B}. */
  public static String bytes(double bytes) {
    return scaled(bytes, 1024, BYTE_SUFFIXES);
  }

  /** In full below 100,000, then three digits in powers of 1000: {@code 16,384}, {@code 25M}. */
  public static String count(double count) {
    return count < 100_000 ? exact(Math.round(count)) : scaled(count, 1000, COUNT_SUFFIXES);
  }

  /** A count with its noun: {@code 1 job}, {@code 94 jobs}. */
  public static String count(double count, String noun) {
    return count(count) + " " + noun + (Math.round(count) == 1 ? "" : "s");
  }

  /** Every digit, in groups of three. */
  public static String exact(long value) {
    StringBuilder digits = new StringBuilder(Long.toString(value));
    for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** Three significant digits, with no trailing zeros; whole numbers keep all their digits. */
  public static String decimal(double value) {
    return decimal(value, 3);
  }

  public static String decimal(double value, int digits) {
    if (!Double.isFinite(value)) {
      return value > 0 ? "unlimited" : "undefined";
    }
    if (value == Math.rint(value) && Math.abs(value) < 1e9) {
      return Long.toString((long) value);
    }
    BigDecimal number = BigDecimal.valueOf(value);
    double size = Math.abs(value);
    BigDecimal rounded =
        size >= Math.pow(10, digits - 1) && size < 1e9
            ? number.setScale(0, RoundingMode.HALF_UP)
            : number.round(new MathContext(digits));
    BigDecimal shortest = rounded.stripTrailingZeros();
    return size >= 1e9 || size < 1e-9 ? shortest.toString() : shortest.toPlainString();
  }

  /** A share from 0 to 1 as {@code 12.5%}. */
  public static String percent(double share) {
    return decimal(100 * share) + "%";
  }

  public static String duration(double seconds) {
    if (seconds < 120) {
      return decimal(seconds) + " s";
    }
    return seconds < 7200 ? decimal(seconds / 60) + " min" : decimal(seconds / 3600) + " h";
  }

  private static String scaled(double value, int base, String[] suffixes) {
    int power = 0;
    double left = value;
    while (left >= base - 0.5 && power < suffixes.length - 1) {
      left /= base;
      power++;
    }
    return decimal(power == 0 ? Math.rint(left) : left) + suffixes[power];
  }
}
