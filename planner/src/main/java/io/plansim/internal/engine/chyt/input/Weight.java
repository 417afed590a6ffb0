package io.plansim.internal.engine.chyt.input;

import io.plansim.internal.number.Saturating;

/**
 * What a read comes to at one set of sizes.
 *
 * @param bytes the data weight that the coordinator cuts into streams
 * @param sampledBytes what is left of that under SAMPLE
 */
public record Weight(long rows, long bytes, long sampledBytes) {
  public static final Weight NOTHING = new Weight(0, 0, 0);

  public Weight plus(Weight other) {
    return new Weight(
        Saturating.add(rows, other.rows),
        Saturating.add(bytes, other.bytes),
        Saturating.add(sampledBytes, other.sampledBytes));
  }
}
