package io.plansim.internal.recorder;

import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.withSettings;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.hadoop.fs.Path;
import org.apache.tajo.QueryIdFactory;
import org.apache.tajo.catalog.TableDesc;
import org.apache.tajo.engine.planner.PhysicalPlannerImpl;
import org.apache.tajo.engine.planner.global.DataChannel;
import org.apache.tajo.engine.planner.global.ExecutionBlock;
import org.apache.tajo.engine.planner.global.MasterPlan;
import org.apache.tajo.engine.planner.physical.PhysicalExec;
import org.apache.tajo.engine.query.QueryContext;
import org.apache.tajo.master.event.FragmentScheduleEvent;
import org.apache.tajo.plan.logical.DistinctGroupbyNode;
import org.apache.tajo.plan.logical.GroupbyNode;
import org.apache.tajo.plan.logical.JoinNode;
import org.apache.tajo.plan.logical.LogicalNode;
import org.apache.tajo.plan.logical.ScanNode;
import org.apache.tajo.plan.logical.StoreTableNode;
import org.apache.tajo.querymaster.DefaultTaskScheduler;
import org.apache.tajo.querymaster.QueryMasterTask.QueryMasterTaskContext;
import org.apache.tajo.querymaster.Stage;
import org.apache.tajo.querymaster.TaskSchedulerContext;
import org.apache.tajo.storage.fragment.Fragment;
import org.apache.tajo.worker.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Starts every leaf stage as if no stage had finished, and plans its largest task. The scheduling
 * code is private to a running stage, so it is called by reflection on a stand-in.
 */
final class LeafStages {
  private final RealPlanner planner;
  private final QueryContext context;
  private final Blocks blocks;
  private final MasterPlan plan;
  private final List<Integer> tasks = new ArrayList<>();
  private final List<Integer> partitions = new ArrayList<>();
  private final List<String> joins = new ArrayList<>();
  private final List<String> aggregates = new ArrayList<>();

  LeafStages(RealPlanner planner, QueryContext context, Blocks blocks) {
    this.planner = planner;
    this.context = context;
    this.blocks = blocks;
    this.plan = blocks.plan();
  }

  void addFacts(Map<String, Object> facts) throws ReflectiveOperationException, IOException {
    for (ExecutionBlock block : blocks.all()) {
      if (plan.isLeaf(block)) {
        start(block);
      }
    }
    facts.put("leafTasks", tasks);
    putUnlessEmpty(facts, "leafPartitions", partitions);
    putUnlessEmpty(facts, "leafJoins", joins);
    putUnlessEmpty(facts, "leafAggregates", aggregates);
  }

  private static void putUnlessEmpty(Map<String, Object> facts, String name, List<?> values) {
    if (!values.isEmpty()) {
      facts.put(name, values);
    }
  }

  private void start(ExecutionBlock block) throws ReflectiveOperationException, IOException {
    List<FragmentScheduleEvent> scheduled = new ArrayList<>();
    Stage stage = stage(block, scheduled);
    DataChannel output = blocks.outputOf(block);
    callOnStart("setShuffleIfNecessary", stage, output);
    // A leaf with a non-leaf sibling starts late, and its count then depends on measured volumes.
    if (output.getShuffleType().name().contains("HASH")
        && plan.getChilds(plan.getParent(block)).stream().allMatch(plan::isLeaf)) {
      partitions.add(output.getShuffleOutputNum());
    }
    callOnStart("schedule", stage);
    tasks.add(scheduled.size());
    if (!scheduled.isEmpty()) {
      planTask(
          block,
          Collections.max(
              scheduled, Comparator.comparingLong(task -> task.getLeftFragment().getLength())));
    }
  }

  private void planTask(ExecutionBlock block, FragmentScheduleEvent scheduled) throws IOException {
    List<Fragment> inputs = new ArrayList<>(List.of(scheduled.getLeftFragment()));
    if (scheduled.hasRightFragments()) {
      inputs.addAll(scheduled.getRightFragments());
    }
    TaskAttemptContext task =
        new TaskAttemptContext(
            context,
            QueryIdFactory.newTaskAttemptId(QueryIdFactory.newTaskId(block.getId(), 0), 0),
            inputs.toArray(new Fragment[0]),
            new Path(planner.workFolder().toString()));
    task.setEnforcer(block.getEnforcer());
    LogicalNode root = block.getPlan();
    new WatchedPlanner()
        .createPlan(task, root instanceof StoreTableNode store ? store.getChild() : root);
  }

  /** Notes the algorithm that Tajo picks for each join and aggregation. */
  private final class WatchedPlanner extends PhysicalPlannerImpl {
    WatchedPlanner() {
      super(planner.conf());
    }

    @Override
    public PhysicalExec createJoinPlan(
        TaskAttemptContext task, JoinNode node, PhysicalExec left, PhysicalExec right)
        throws IOException {
      return note(super.createJoinPlan(task, node, left, right), joins, "merge");
    }

    @Override
    public PhysicalExec createGroupByPlan(
        TaskAttemptContext task, GroupbyNode node, PhysicalExec input) throws IOException {
      return note(super.createGroupByPlan(task, node, input), aggregates, "sort");
    }

    @Override
    public PhysicalExec createDistinctGroupByPlan(
        TaskAttemptContext task, DistinctGroupbyNode node, PhysicalExec input) throws IOException {
      return note(super.createDistinctGroupByPlan(task, node, input), aggregates, "sort");
    }

    private PhysicalExec note(PhysicalExec chosen, List<String> notes, String unlessHash) {
      String name = chosen.getClass().getSimpleName();
      notes.add(name.contains("Hash") || name.contains("FirstAggregation") ? "hash" : unlessHash);
      return chosen;
    }
  }

  private Stage stage(ExecutionBlock block, List<FragmentScheduleEvent> scheduled)
      throws ReflectiveOperationException {
    QueryMasterTaskContext query =
        standIn(
            QueryMasterTaskContext.class,
            (method, args) ->
                switch (method) {
                  case "getTableDesc" -> tableOf((ScanNode) args[0]);
                  case "getConf" -> planner.conf();
                  case "getQueryContext" -> context;
                  default -> null;
                });
    DefaultTaskScheduler scheduler =
        standIn(
            DefaultTaskScheduler.class,
            (method, args) -> {
              if (method.equals("handle")) {
                scheduled.add((FragmentScheduleEvent) args[0]);
              }
              return null;
            });
    Stage stage =
        standIn(
            Stage.class,
            (method, args) ->
                switch (method) {
                  case "getBlock" -> block;
                  case "getId" -> block.getId();
                  case "getMasterPlan" -> plan;
                  case "getContext" -> query;
                  case "getTaskScheduler" -> scheduler;
                  default -> null;
                });
    set(stage, "masterPlan", plan);
    set(stage, "block", block);
    set(stage, "context", query);
    set(stage, "taskScheduler", scheduler);
    set(stage, "schedulerContext", new TaskSchedulerContext(query, true, block.getId()));
    return stage;
  }

  private static @Nullable TableDesc tableOf(ScanNode scan) {
    return Blocks.isShuffleInput(scan) ? null : scan.getTableDesc();
  }

  private static <T> T standIn(
      Class<T> type, BiFunction<String, Object[], @Nullable Object> answers) {
    return mock(
        type,
        withSettings()
            .stubOnly()
            .defaultAnswer(call -> answers.apply(call.getMethod().getName(), call.getArguments())));
  }

  private static void set(Stage stage, String name, Object value)
      throws ReflectiveOperationException {
    Field field = Stage.class.getDeclaredField(name);
    field.setAccessible(true);
    field.set(stage, value);
  }

  private static void callOnStart(String name, Object... args) throws ReflectiveOperationException {
    Class<?> start = Class.forName(Stage.class.getName() + "$InitAndRequestContainer");
    for (Method method : start.getDeclaredMethods()) {
      if (method.getName().equals(name)) {
        method.setAccessible(true);
        method.invoke(null, args);
        return;
      }
    }
    throw new NoSuchMethodException(name);
  }
}
