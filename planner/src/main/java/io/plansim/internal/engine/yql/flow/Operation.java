package io.plansim.internal.engine.yql.flow;

import io.plansim.internal.engine.Reasons;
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
    /** Several readers take its output. */
    SHARED,
    /** Its output goes whole into other jobs, as the result of a subquery. */
    DELIVERED,
    /** A Fill that only stands for an expression, which its reader's jobs can work out. */
    EXPRESSION,
    /** A Merge that only concatenates, so that an operation reads its tables instead. */
    BYPASSABLE,
    /** Its code may drop rows or add some. */
    CHANGES_ROWS,
    /** Its code keeps state from row to row, as a combiner or a map join does. */
    STATEFUL,
    /** Its code hands the whole stream of rows to a UDF, which cannot share a job. */
    TAKES_STREAM,
    /** It runs several branches, of which one keeps state, and so buffers rows for them. */
    SWITCHES,
    /** Its readers are counted. */
    SURVEYED,
    /** Its inputs are within the limits on tables. */
    INPUTS_LIMITED,
    EXECUTED
  }

  private final Flow output = new Flow(this);
  private final Load mapper = new Load();
  private final Load reducer = new Load();
  private final Split split = new Split();
  private final Readership readership = new Readership();
  private final Effort effort = new Effort();
  private final int id;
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
  private int plannedAt;
  private int startsAt;
  private int world;
  private long pieces;
  private int outputTables;
  private int branches;
  private int firstNumber;
  private @Nullable Operation host;
  private @Nullable Operation chunkMerge;
  private @Nullable Story story;

  Operation(int id) {
    this.id = id;
  }

  Operation start(OperationType newType, int now, int newWorld, boolean explaining) {
    plannedAt = now;
    startsAt = now;
    world = newWorld;
    pieces = 1;
    outputTables = 1;
    branches = 1;
    host = null;
    chunkMerge = null;
    readership.clear();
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
    traits.retainAll(EnumSet.of(Trait.INPUTS_LIMITED, Trait.DELIVERED));
    become(OperationType.MERGE).mark(Trait.BYPASSABLE).reading(outputs);
  }

  /** Adds an input section. */
  public Operation reading(Flow input) {
    if (inputCount == inputs.length) {
      inputs = Arrays.copyOf(inputs, 2 * inputCount);
    }
    inputs[inputCount++] = input;
    startsAt = Math.max(startsAt, input.readyAt());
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
    startsAt = Math.max(startsAt, table.readyAt());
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
    pieces = count;
    return this;
  }

  /** Its rows go to so many tables, all of which its reader takes. */
  public Operation inPieces(int tables) {
    pieces = tables;
    outputTables = tables;
    return this;
  }

  /** Its work runs in the jobs of another operation, and adds so many tables to that one's. */
  public void moveInto(Operation newHost, int moreOutputs) {
    host = newHost;
    newHost.outputTables += moreOutputs;
    newHost.lastJob().add(mapper);
    newHost.split.forget();
    for (int index = 0; index < heldCount; index++) {
      newHost.holding(held[index]);
    }
  }

  /** Its rows go to a table that another branch of its host writes too. */
  public void sharePiece() {
    pieces = 0;
  }

  /** One more branch of its jobs takes the rows that another takes. */
  public void addBranch() {
    branches++;
  }

  /** More work is fused into it in this round. */
  public void replannedAt(int now) {
    plannedAt = Math.max(plannedAt, now);
    output.awaitBy(Flow.NO_TREE);
  }

  /** Readers get its output through this Merge, which combines its chunks. */
  public void continueBy(Operation merge) {
    chunkMerge = merge;
  }

  public void number(int first) {
    firstNumber = first;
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

  /** Its place among the operations of the run, in the order in which they were made. */
  public int id() {
    return id;
  }

  /** The round in which the planner last changed it. */
  public int plannedAt() {
    return plannedAt;
  }

  /** The first round in which it is planned and all that it reads has ended. */
  public int startsAt() {
    return startsAt;
  }

  /** Every operation is taken to last one round. A Merge that readers bypass takes none. */
  public int endsAt() {
    return is(Trait.BYPASSABLE) ? startsAt : startsAt + 1;
  }

  /** Equal for operations that follow the same dynamic pragmas. */
  public int world() {
    return world;
  }

  /** The operation whose jobs do its work: itself, unless it has moved into another. */
  public Operation runner() {
    return host == null ? this : host.runner();
  }

  public boolean hasMoved() {
    return host != null;
  }

  /** The tables that its reader finds its rows in. */
  public long pieces() {
    return is(Trait.BYPASSABLE) ? inputs[0].tableCount() : pieces;
  }

  /** The tables that each of its jobs writes. */
  public int outputTables() {
    return outputTables;
  }

  /** The most branches of its jobs that take the same rows. */
  public int branches() {
    return branches;
  }

  public Readership readership() {
    return readership;
  }

  public @Nullable Operation chunkMerge() {
    return chunkMerge;
  }

  /** Its place in the fact {@code operations}, from 1; of its first shard if it has several. */
  public int number() {
    return firstNumber;
  }

  /** Has the cost and the explanation count another operation's work, which moved into its jobs. */
  public void host(Operation guest, Reasons why) {
    if (why.costing()) {
      effort.host(guest);
    }
    if (why.explaining()) {
      story().host(guest.story());
    }
  }

  /** For costing runs only. */
  public Effort effort() {
    return effort;
  }

  /** For explaining runs only. */
  public Story story() {
    return Objects.requireNonNull(story, "a silent run tells no stories");
  }
}
