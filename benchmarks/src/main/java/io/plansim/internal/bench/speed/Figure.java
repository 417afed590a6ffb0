package io.plansim.internal.bench.speed;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** A measured value with its error. */
record Figure(double value, double error) {
  /** The median of repeated measurements, and half the distance between their quartiles. */
  static Figure of(double[] repeats) {
    DescriptiveStatistics all = new DescriptiveStatistics(repeats);
    return new Figure(
        all.getPercentile(50),
        repeats.length == 1 ? Double.NaN : (all.getPercentile(75) - all.getPercentile(25)) / 2);
  }

  /** The same of the ratios of measurements that were made in pairs. */
  static Figure ofRatios(double[] above, double[] below) {
    return of(IntStream.range(0, above.length).mapToDouble(at -> above[at] / below[at]).toArray());
  }

  static double median(double[] values) {
    return new DescriptiveStatistics(values).getPercentile(50);
  }

  /** The two are measured apart, so their relative errors add in quadrature. */
  Figure over(Figure other) {
    double ratio = value / other.value;
    return new Figure(ratio, ratio * Math.hypot(error / value, other.error / other.value));
  }

  /** For a value in microseconds. */
  String asTime() {
    return value >= 1e6
        ? digits(value / 1e6, 3) + " s"
        : value >= 1e3 ? digits(value / 1e3, 3) + " ms" : digits(value, 3) + " µs";
  }

  String asRatio() {
    return digits(value, 3) + (Double.isNaN(error) ? "" : " ± " + digits(error, 2));
  }

  static String asBytes(double bytes) {
    return bytes >= 1e6
        ? digits(bytes / 1e6, 3) + " MB"
        : bytes >= 1e3 ? digits(bytes / 1e3, 3) + " kB" : Math.round(bytes) + " B";
  }

  static String digits(double number, int significant) {
    BigDecimal rounded = BigDecimal.valueOf(number).round(new MathContext(significant));
    return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
  }
}
