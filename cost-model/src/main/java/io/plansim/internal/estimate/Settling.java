package io.plansim.internal.estimate;

import io.plansim.internal.number.Hashes;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/** The last word on a node's size: a user's pin, else the error that a Monte Carlo run draws. */
final class Settling {
  private Settling() {}

  static Estimate settle(Estimate node, List<String> names, Sizes sizes) {
    Pin pin = Pin.NONE;
    // Every name is looked up, so that Sizes.reportingPinNames hears of them all.
    for (int i = names.size() - 1; i >= 0; i--) {
      Pin named = sizes.pin(names.get(i));
      pin = named.isEmpty() ? pin : named;
    }
    if (!pin.isEmpty()) {
      return pinned(node, pin);
    }
    if (sizes.errorSeed().isEmpty() || node.basis.variance() == 0) {
      return node;
    }
    long seed = Hashes.mix(Hashes.mix(node.basis.signature(), 0), sizes.errorSeed().getAsLong());
    double error = Math.exp(Math.sqrt(node.basis.variance()) * standardNormal(seed));
    double rows = Math.min(node.share(error), Math.max(node.rows(), node.basis.mostRows()));
    return node.resized(rows, node.basis.settled());
  }

  /** Box and Muller's transform, since the JDK's own Gaussian differs between its versions. */
  private static double standardNormal(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double radius = StrictMath.sqrt(-2 * StrictMath.log(1 - random.nextDouble()));
    return radius * StrictMath.cos(2 * Math.PI * random.nextDouble());
  }

  private static Estimate pinned(Estimate node, Pin pin) {
    if (pin.rows().isEmpty() && pin.bytes().isEmpty()) {
      OptionalDouble ratio = pin.fanOut().isPresent() ? pin.fanOut() : pin.selectivity();
      double rows = node.basis.inputRows() * ratio.orElseThrow();
      return node.resized(rows == 0 ? 0 : Math.max(1, rows), node.basis.settled());
    }
    double bytes = (double) pin.bytes().orElse(0);
    double rows =
        pin.rows().isPresent()
            ? (double) pin.rows().getAsLong()
            : Math.ceil(bytes / Math.max(1, node.rowWidth()));
    Estimate resized = node.resized(rows, Basis.known(rows, node.basis.signature()));
    return pin.bytes().isPresent() && rows > 0 ? widened(resized, bytes / rows) : resized;
  }

  private static Estimate widened(Estimate node, double rowWidth) {
    ColumnEstimate[] columns = new ColumnEstimate[node.columns.length];
    for (int i = 0; i < columns.length; i++) {
      ColumnEstimate column = node.columns[i];
      double share = node.rowWidth() > 0 ? column.width() / node.rowWidth() : 1.0 / columns.length;
      columns[i] = column.withWidth(rowWidth * share);
    }
    return new Estimate(node.rows(), node.ids, columns, node.distinct, node.keys, node.basis);
  }
}
