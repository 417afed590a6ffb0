package io.plansim.internal.engine.yql.flow;

import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.number.Saturating;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the cost of one operation rests on besides its sizes. Only a costing run keeps it. */
public final class Effort {
  private final List<Operation> guests = new ArrayList<>();
  private List<Flow> awaited = List.of();
  private @Nullable StepDraft step;
  private int @Nullable [] shuffleKey;
  private double topKeyShare;
  private long keyValues;
  private long pairs;
  private long shuffledBytes;

  /** The planner builds the operation only once these inputs are measured. */
  void startAfter(List<Flow> inputs) {
    guests.clear();
    awaited = inputs;
    step = null;
    shuffleKey = null;
    topKeyShare = 0;
    keyValues = Long.MAX_VALUE;
    pairs = 0;
    shuffledBytes = -1;
  }

  /** It shuffles these rows by these columns. With none, one reducer gets all. */
  public void keyedBy(Estimate rows, int[] key) {
    topKeyShare = key.length == 0 ? 1 : rows.topShare(key);
    keyValues = rows.keyValues(key);
  }

  /** Keeps the columns of its shuffle for an explanation. */
  public void shuffledBy(int[] key) {
    shuffleKey = key;
  }

  /** It runs a join without a key. */
  public void pairing(long leftRows, long rightRows) {
    pairs = Saturating.add(pairs, Saturating.multiply(leftRows, rightRows));
  }

  /** For a MapReduce whose mapper changes the amount of data. */
  public void shuffling(long bytes) {
    shuffledBytes = bytes;
  }

  /** Another operation does its work instead. */
  public void handOver(Effort heir) {
    heir.pairs = pairs;
    pairs = 0;
    heir.awaited = awaited;
  }

  /** Another operation's work has moved into its jobs. */
  void host(Operation guest) {
    Effort other = guest.effort();
    guests.add(guest);
    guests.addAll(other.guests);
    if (!other.awaited.isEmpty()) {
      awaited = Stream.concat(awaited.stream(), other.awaited.stream()).distinct().toList();
    }
  }

  public void draftedAs(StepDraft drafted) {
    step = drafted;
  }

  /** The step from which readers get its output; null until that is drafted. */
  public @Nullable StepDraft step() {
    return step;
  }

  /** The operations whose work has moved into it. */
  public List<Operation> guests() {
    return guests;
  }

  public List<Flow> awaited() {
    return awaited;
  }

  public int @Nullable [] shuffleKey() {
    return shuffleKey;
  }

  public double topKeyShare() {
    return topKeyShare;
  }

  public long keyValues() {
    return keyValues;
  }

  public long pairs() {
    return pairs;
  }

  public long shuffledBytes(long inputBytes) {
    return shuffledBytes < 0 ? inputBytes : shuffledBytes;
  }
}
