package io.plansim.internal.engine.yql.flow;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One YT operation, while the rules still build it and fuse work into it. */
public final class Operation {
  /** What an operation may be or do, besides its type. */
  public enum Trait {
    /** Nothing more may be fused into it: it has run, has several readers, or has a limit. */
    CLOSED,
    /** A MapReduce with a mapper. */
    MAPS,
    /** A Merge whose purpose is larger chunks. */
    COMBINES_CHUNKS,
    /** A Merge has combined the chunks of its output. */
    CHUNKS_COMBINED,
    /** It has a row limit, or keeps only its best rows. */
    LIMITED,
    EXECUTED
  }

  private final Flow output = new Flow(this);
  private final Load mapper = new Load();
  private final Load reducer = new Load();
  private final Split split = new Split();
  private Flow[] inputs = new Flow[2];
  private Flow[] held = new Flow[2];
  private int inputCount;
  private int heldCount;
  private int heldLeftCount;
  private long rowsPerJob;
  private OperationType type = OperationType.MAP;
  private final EnumSet<Trait> traits = EnumSet.noneOf(Trait.class);
  private int primaryInput;
  private int reduceKeys;
  private long fixedJobs;
  private long shards;
  private @Nullable Story story;

  Operation() {}

  Operation start(OperationType newType, boolean explaining) {
    output.clear();
    mapper.clear();
    reducer.clear();
    heldCount = 0;
    heldLeftCount = 0;
    rowsPerJob = 0;
    traits.clear();
    story = explaining ? new Story() : null;
    inputCount = 0;
    primaryInput = -1;
    reduceKeys = 0;
    fixedJobs = 0;
    shards = 1;
    return become(newType);
  }

  public Operation become(OperationType newType) {
    type = newType;
    split.forget();
    return this;
  }

  /** Hands all of its work to others, and becomes a Merge of what they write. */
  public void becomeMergeOf(Flow outputs) {
    mapper.clear();
    heldCount = 0;
    heldLeftCount = 0;
    rowsPerJob = 0;
    inputCount = 0;
    traits.retainAll(EnumSet.of(Trait.EXECUTED));
    become(OperationType.MERGE).reading(outputs);
  }

  /** Adds an input section. */
  public Operation reading(Flow input) {
    if (inputCount == inputs.length) {
      inputs = Arrays.copyOf(inputs, 2 * inputCount);
    }
    inputs[inputCount++] = input;
    return this;
  }

  /** Adds the input by whose keys a join-reduce is cut into jobs. */
  public Operation readingAsPrimary(Flow input) {
    primaryInput = inputCount;
    return reading(input);
  }

  public void replaceInput(int index, Flow input) {
    inputs[index] = input;
    split.forget();
  }

  /** Adds a table that each job gets whole. */
  public Operation holding(Flow table) {
    if (heldCount == held.length) {
      held = Arrays.copyOf(held, 2 * heldCount);
    }
    held[heldCount++] = table;
    return this;
  }

  /** The same for the left side of a join, whose operations are listed before the input's. */
  public Operation holdingLeft(Flow table) {
    holding(table);
    for (int index = heldCount - 1; index > 0; index--) {
      held[index] = held[index - 1];
    }
    held[0] = table;
    heldLeftCount++;
    return this;
  }

  public void replaceHeld(int index, Flow table) {
    held[index] = table;
  }

  /** No job writes more rows than this; 0 for no cap, or once the output's size allows for it. */
  public void capRowsPerJob(long rows) {
    rowsPerJob = rows;
  }

  public long rowsPerJob() {
    return rowsPerJob;
  }

  public Operation inJobs(long count) {
    fixedJobs = count;
    return this;
  }

  /** Makes it stand for so many Maps, each of which reads all of the input. */
  public Operation inShards(long count) {
    shards = count;
    return this;
  }

  public Operation reducingBy(int keyCount) {
    reduceKeys = keyCount;
    return this;
  }

  public Operation mark(Trait trait) {
    traits.add(trait);
    return this;
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public void close() {
    mark(Trait.CLOSED);
  }

  /** Sets what it writes, in no order. */
  public Flow writes(long rows, long bytes) {
    output.order().clear();
    rowsPerJob = 0;
    return output.holding(rows, bytes);
  }

  public Flow writes(Volume volume) {
    return writes(volume.rows(), volume.bytes());
  }

  /** Sets what it writes, in the order of a flow, which may be its own output so far. */
  public Flow writesInOrderOf(Flow input, long rows, long bytes) {
    output.order().set(input.order());
    return output.holding(rows, bytes);
  }

  /** Whether it reads catalog tables only, so that its job count rests on no estimate. */
  public boolean isSource() {
    for (int index = 0; index < inputCount; index++) {
      if (!inputs[index].isStored()) {
        return false;
      }
    }
    return inputCount > 0;
  }

  public boolean isUnorderedMap() {
    return type == OperationType.MAP && output.order().length() == 0;
  }

  public OperationType type() {
    return type;
  }

  public Flow output() {
    return output;
  }

  public Load mapper() {
    return mapper;
  }

  public Load reducer() {
    return reducer;
  }

  /** The job that writes the output. */
  public Load lastJob() {
    return type == OperationType.MAP ? mapper : reducer;
  }

  /** The job that reads the input. */
  public Load firstJob() {
    return type == OperationType.REDUCE ? reducer : mapper;
  }

  public Split split() {
    return split;
  }

  public int inputCount() {
    return inputCount;
  }

  public Flow input(int index) {
    return inputs[index];
  }

  /** The index of the primary input of a join-reduce, else -1. */
  public int primaryInput() {
    return primaryInput;
  }

  public int heldCount() {
    return heldCount;
  }

  public int heldLeftCount() {
    return heldLeftCount;
  }

  public Flow held(int index) {
    return held[index];
  }

  public int reduceKeys() {
    return reduceKeys;
  }

  /** The spec's {@code job_count}, or 0. */
  public long fixedJobs() {
    return fixedJobs;
  }

  public long shards() {
    return shards;
  }

  /** For explaining runs only. */
  public Story story() {
    return Objects.requireNonNull(story, "a silent run tells no stories");
  }
}
