package io.plansim.internal.engine.yql.operations;

import static io.plansim.internal.engine.yql.settings.JobSettings.USER_SLOTS;

import io.plansim.internal.cost.Work;
import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.engine.yql.flow.Flow;
import io.plansim.internal.engine.yql.flow.Names;
import io.plansim.internal.engine.yql.flow.Operation;
import io.plansim.internal.engine.yql.flow.OperationType;
import io.plansim.internal.engine.yql.flow.PlanningRun;
import io.plansim.internal.engine.yql.flow.Split;
import io.plansim.internal.engine.yql.flow.StoredTables;
import io.plansim.internal.engine.yql.flow.Story;
import io.plansim.internal.engine.yql.jobs.Hybrid;
import io.plansim.internal.engine.yql.jobs.JobMemory;
import io.plansim.internal.engine.yql.jobs.JobReasons;
import io.plansim.internal.engine.yql.jobs.Jobs;
import io.plansim.internal.engine.yql.jobs.Spec;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns an executed operation into a step of the plan. For explaining runs only. */
final class Steps {
  private Steps() {}

  static void draft(PlanningRun run, Operation operation, boolean spills) {
    Reasons why = run.why();
    Story story = operation.story().decided(why);
    Split split = Jobs.of(operation, run);
    Jobs.settleOutput(operation, run);
    if (operation.type().hasJobs()) {
      nameTables(operation);
      if (operation.outputTables() > 1) {
        story.detail(operation.outputTables() + " outputs");
      }
      story.detail(counts(operation, split));
      if (operation.isSource()) {
        JobReasons.explain(operation, why);
        story.decided(why);
        if (Hybrid.isEligible(operation, why)) {
          story.spec("hybrid", "tried on DQ first, where DQ is deployed");
        }
      }
    }
    JobMemory.explain(operation, why);
    StepDraft step = story.draft(operation.type(), why);
    if (spills) {
      step.detail("spills").spills();
    }
    List<Flow> outputs = outputs(run, operation);
    step.output(sum(outputs, Flow::rows), sum(outputs, Flow::bytes));
    step.work(work(operation, split, sum(outputs, Flow::weight), why));
    Spec.fill(step, operation, why);
    link(run, step, operation);
  }

  /** What its own work and that of its guests leave in tables. */
  private static List<Flow> outputs(PlanningRun run, Operation operation) {
    List<Operation> guests = operation.story().guests();
    if (guests.isEmpty()) {
      return List.of(operation.output());
    }
    List<Operation> writers =
        Stream.concat(Stream.of(operation), guests.stream())
            .filter(writer -> writer.readership().reads() > 0)
            .toList();
    writers.forEach(writer -> Jobs.settleOutput(writer, run));
    return writers.stream().map(Operation::output).toList();
  }

  private static long sum(List<Flow> flows, ToLongFunction<Flow> measure) {
    return flows.stream().mapToLong(measure).reduce(0, Saturating::add);
  }

  /** A title such as "order by day" does not say which table that is. */
  private static void nameTables(Operation operation) {
    StoredTables tables = operation.inputCount() == 1 ? operation.input(0).tables() : null;
    String name = tables == null ? "" : Names.of(tables.read());
    String title = operation.story().title();
    if (!title.contains(name) && !title.contains("$")) {
      operation.story().detail("from " + name);
    }
  }

  /** A count that rests on an estimated input is marked with a tilde. */
  private static String counts(Operation operation, Split split) {
    String about = operation.isSource() || operation.fixedJobs() > 0 ? "" : "~";
    String jobs = about + Units.count((double) split.jobs, "job");
    if (operation.shards() > 1) {
      return Units.count((double) operation.shards(), "shard") + " of " + jobs;
    }
    return split.partitions > 1
        ? jobs + ", " + about + Units.count((double) split.partitions, "partition")
        : jobs;
  }

  private static Work work(Operation operation, Split split, long written, Reasons why) {
    if (!operation.type().hasJobs() && split.jobs == 0) {
      return Work.NONE;
    }
    long held = 0;
    for (int index = 0; index < operation.heldCount(); index++) {
      held = Saturating.add(held, operation.held(index).bytes());
    }
    boolean simpleSort = operation.type() == OperationType.SORT && split.partitions == 1;
    boolean shuffles = operation.type().shuffles() && !simpleSort;
    long firstJobs = Saturating.multiply(split.jobs, operation.shards());
    return operation
        .story()
        .extraWork()
        .reading(Saturating.multiply(split.weight, operation.shards()))
        .shuffling(shuffles ? operation.story().shuffledBytes(split.weight) : 0)
        .broadcasting(Saturating.multiply(held, split.lastJobs()))
        .writing(written)
        .inJobs(Saturating.add(firstJobs, shuffles ? split.partitions : 0))
        .holding(JobMemory.limit(operation, why))
        .onSlots(why.get(USER_SLOTS))
        .toReceivers(shuffles ? Math.min(split.partitions, operation.story().keyValues()) : 0)
        .withTopKeyShare(shuffles ? operation.story().topKeyShare() : 0);
  }

  private static void link(PlanningRun run, StepDraft step, Operation operation) {
    List<Flow> inputs = Sources.of(operation);
    inputs.stream()
        .flatMap(Sources::parts)
        .map(Flow::tables)
        .filter(Objects::nonNull)
        .flatMap(tables -> tables.paths().stream())
        .forEach(path -> step.reads(path.table().name()));
    List<Story> read = storiesBehind(run, operation.type(), inputs);
    steps(read).forEach(step::reads);
    boolean needsCommit =
        operation.type() == OperationType.PUBLISH
            || inputs.stream().anyMatch(input -> input.committedAt() > 0);
    Set<StepDraft> awaited =
        steps(storiesBehind(run, operation.type(), needsCommit ? run.barrier() : List.of()));
    awaited.addAll(steps(storiesBehind(run, operation.type(), operation.story().awaited())));
    operation.story().follows(awaited);
    awaited.removeAll(steps(read));
    read.forEach(story -> awaited.removeAll(story.awaitedSteps()));
    awaited.forEach(step::waitsFor);
  }

  private static List<Story> storiesBehind(
      PlanningRun run, OperationType reader, List<Flow> flows) {
    return flows.stream()
        .flatMap(flow -> Sources.behind(run, reader, flow))
        .map(Operation::story)
        .toList();
  }

  private static Set<StepDraft> steps(List<Story> stories) {
    return stories.stream()
        .map(Story::step)
        .filter(Objects::nonNull)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
