package io.plansim.internal.engine.yql.operations;

import static io.plansim.internal.engine.yql.flow.YqlFacts.HYBRID;
import static io.plansim.internal.engine.yql.flow.YqlFacts.JOBS;
import static io.plansim.internal.engine.yql.flow.YqlFacts.OPERATIONS;
import static io.plansim.internal.engine.yql.flow.YqlFacts.PARTITIONS;
import static io.plansim.internal.engine.yql.settings.StorageSettings.MIN_TEMP_AVG_CHUNK_SIZE;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.yql.flow.Flow;
import io.plansim.internal.engine.yql.flow.Operation;
import io.plansim.internal.engine.yql.flow.Run;
import io.plansim.internal.engine.yql.flow.Split;
import io.plansim.internal.engine.yql.jobs.Hybrid;
import io.plansim.internal.engine.yql.jobs.Jobs;

/**
 * Goes through finished operations in execution order, inputs first and left before right. It adds
 * the Merges that depend on the final shape of each, and reports them all.
 */
public final class Execution {
  private Execution() {}

  /** Runs all that a flow needs and that has not run yet. */
  public static void produce(Run run, Flow flow) {
    for (int index = 0; index < flow.partCount(); index++) {
      Operation producer = flow.part(index).producer();
      if (producer != null) {
        execute(run, producer);
      }
    }
  }

  public static void execute(Run run, Operation operation) {
    if (operation.is(Operation.Trait.EXECUTED)) {
      return;
    }
    operation.mark(Operation.Trait.EXECUTED).close();
    if (operation.type().hasJobs()) {
      InputLimits.apply(run, operation);
    }
    for (int index = 0; index < operation.heldLeftCount(); index++) {
      deliver(run, operation, index);
    }
    for (int index = 0; index < operation.inputCount(); index++) {
      supply(run, operation, operation.input(index));
    }
    for (int index = operation.heldLeftCount(); index < operation.heldCount(); index++) {
      deliver(run, operation, index);
    }
    report(run, operation);
  }

  private static void supply(Run run, Operation reader, Flow input) {
    for (int index = 0; index < input.partCount(); index++) {
      Operation producer = input.part(index).producer();
      if (producer != null) {
        execute(run, producer);
        if (run.why().isSet(MIN_TEMP_AVG_CHUNK_SIZE) && reader.type().hasJobs()) {
          combineChunks(run, producer);
        }
      }
    }
  }

  private static void combineChunks(Run run, Operation producer) {
    Operation merge = Chunks.afterOperation(run, producer);
    if (merge != null) {
      execute(run, merge);
      if (run.why().explaining()) {
        producer.story().continuedBy(merge.story());
      }
    }
  }

  private static void deliver(Run run, Operation operation, int index) {
    Flow table = operation.held(index);
    supply(run, operation, table);
    Operation merge =
        table.isInlined() || !operation.type().hasJobs() ? null : Chunks.beforeDelivery(run, table);
    if (merge != null) {
      execute(run, merge);
      operation.replaceHeld(index, merge.output());
    }
  }

  private static void report(Run run, Operation operation) {
    Reasons why = run.why();
    if (operation.type().hasJobs()) {
      boolean source = operation.isSource();
      for (long shard = 0; shard < operation.shards(); shard++) {
        why.fact(OPERATIONS, operation.type().toString());
        if (source) {
          reportCounts(run, operation);
        }
      }
    }
    if (why.explaining()) {
      Steps.draft(run, operation);
    }
  }

  private static void reportCounts(Run run, Operation operation) {
    Reasons why = run.why();
    if (why.wants(JOBS)) {
      why.fact(JOBS, why.traced(Jobs.of(operation, run).jobs));
    }
    if (why.wants(PARTITIONS) && operation.type().shuffles()) {
      Split split = Jobs.of(operation, run);
      // The cap on partitions falls as jobs are added, so it is monotone only between their steps.
      if (why.traced(split.partitions < split.wantedPartitions)) {
        why.traced(split.jobs);
      }
      why.fact(PARTITIONS, why.traced(split.partitions));
    }
    if (why.wants(HYBRID)) {
      why.fact(HYBRID, Hybrid.isEligible(operation, why));
    }
  }
}
