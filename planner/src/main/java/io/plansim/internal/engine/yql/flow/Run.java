package io.plansim.internal.engine.yql.flow;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.settings.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The working state of one pass of the rules. One thread reuses it from point to point. */
public final class Run {
  private static final int FIRST_CAPACITY = 16;
  private static final double SET_BYTES_PER_BYTE = 3;
  private static final double SET_BYTES_PER_ROW = 26;

  private final Load load = new Load();
  private @Nullable Reasons why;
  private @Nullable Sizing sizing;
  private @Nullable Object workspace;
  private RawSpec rawSpec = RawSpec.NONE;
  private List<Flow> awaited = List.of();
  private List<Flow> barrier = List.of();
  private final List<Flow> delivered = new ArrayList<>();
  private @Nullable Operation[] operations = new Operation[FIRST_CAPACITY];
  private @Nullable Flow[] flows = new Flow[FIRST_CAPACITY];
  private @Nullable Flow[] results = new Flow[FIRST_CAPACITY];
  private @Nullable Map<Integer, String> reorderedTrees;
  private int operationCount;
  private int flowCount;

  public Run start(Reasons reasons, Sizing sizes) {
    why = reasons;
    sizing = sizes;
    operationCount = 0;
    flowCount = 0;
    reorderedTrees = null;
    if (reasons.explaining()) {
      awaited = List.of();
      barrier = List.of();
    }
    if (results.length < sizes.resultCount()) {
      results = new Flow[sizes.resultCount()];
    }
    Arrays.fill(results, 0, sizes.resultCount(), null);
    return this;
  }

  public Reasons why() {
    return Objects.requireNonNull(why);
  }

  /** Goes on under the values of the next statement. */
  public void use(Settings settings, RawSpec spec) {
    why().use(settings);
    rawSpec = spec;
  }

  public RawSpec rawSpec() {
    return rawSpec;
  }

  /** Working space that the join rules keep from run to run; null until they have made it. */
  public @Nullable Object workspace() {
    return workspace;
  }

  public void keep(Object newWorkspace) {
    workspace = newWorkspace;
  }

  public Operation operation(OperationType type) {
    if (operationCount == operations.length) {
      operations = Arrays.copyOf(operations, 2 * operationCount);
    }
    Operation operation = operations[operationCount];
    if (operation == null) {
      operation = new Operation();
      operations[operationCount] = operation;
    }
    operationCount++;
    operation.start(type, why().explaining());
    if (why().explaining()) {
      operation.story().plannedAfter(awaited);
    }
    return operation;
  }

  /** The operations from now on are planned only once these inputs are measured. For explaining. */
  public void planAfter(List<Flow> inputs) {
    awaited = inputs;
  }

  public List<Flow> awaited() {
    return awaited;
  }

  /** The results that a COMMIT makes all later steps wait for. For explaining. */
  public List<Flow> barrier() {
    return barrier;
  }

  public void delivered(Flow result) {
    if (why().explaining()) {
      delivered.add(result);
    }
  }

  public void commit() {
    if (!delivered.isEmpty()) {
      barrier = List.copyOf(delivered);
      delivered.clear();
    }
  }

  public Flow flowOf(StoredTables tables) {
    return nextFlow().from(tables, null).holding(tables.selectedRows(), tables.columnBytes());
  }

  /** A union with no parts yet. */
  public Flow union() {
    return nextFlow().from(null, null);
  }

  /** The same rows for one more reader, which leaves the operations behind them as they are. */
  public Flow share(Flow flow) {
    flow.close();
    if (flow.partCount() == 1) {
      return nextFlow().copy(flow.part(0));
    }
    Flow copy = union();
    for (int index = 0; index < flow.partCount(); index++) {
      copy.append(nextFlow().copy(flow.part(index)));
    }
    return copy.restrictedAs(flow);
  }

  /** The flow's tables in order, so many to a group. */
  public List<Flow> inGroups(Flow flow, int tablesEach) {
    List<Flow> groups = new ArrayList<>();
    int room = 0;
    for (int index = 0; index < flow.partCount(); index++) {
      Flow part = flow.part(index);
      int count = (int) part.tableCount();
      int from = 0;
      while (from < count) {
        if (room == 0) {
          groups.add(union());
          room = tablesEach;
        }
        int taken = Math.min(room, count - from);
        groups.get(groups.size() - 1).append(slice(part, from, from + taken));
        from += taken;
        room -= taken;
      }
    }
    return groups;
  }

  private Flow slice(Flow part, int from, int to) {
    StoredTables tables = part.tables();
    return tables == null ? part : flowOf(tables.slice(from, to)).restrictedAs(part);
  }

  private Flow nextFlow() {
    if (flowCount == flows.length) {
      flows = Arrays.copyOf(flows, 2 * flowCount);
    }
    Flow flow = flows[flowCount];
    if (flow == null) {
      flow = new Flow();
      flows[flowCount] = flow;
    }
    flowCount++;
    return flow;
  }

  /** What some code asks of a job. The next call overwrites it. */
  public Load load(Code code) {
    load.clear();
    return adding(code);
  }

  public Load load(Code first, Code second) {
    load(first);
    return adding(second);
  }

  private Load adding(Code code) {
    load.running(code);
    for (int index = 0; index < code.subqueries().size(); index++) {
      Code.Fetch subquery = code.subqueries().get(index);
      Volume set = Objects.requireNonNull(sizing).result(subquery.slot()).volume();
      double bytes =
          SET_BYTES_PER_BYTE * (double) set.bytes() + SET_BYTES_PER_ROW * (double) set.rows();
      load.holding(subquery.scalar() ? 0 : (long) bytes);
    }
    return load;
  }

  /** A reading of a shared result, which is planned for its first reader. */
  public Flow result(int slot) {
    return share(planned(slot));
  }

  /** Plans the subqueries of some code, ahead of the operation that runs it. */
  public void planSubqueries(Code code) {
    for (int index = 0; index < code.subqueries().size(); index++) {
      planned(code.subqueries().get(index).slot());
    }
  }

  /** Gives an operation's jobs the results of the code's subqueries. */
  public void deliverSubqueries(Code code, Operation operation) {
    for (int index = 0; index < code.subqueries().size(); index++) {
      Code.Fetch subquery = code.subqueries().get(index);
      Flow rows = result(subquery.slot());
      if (subquery.scalar()) {
        rows.limitTo(1);
      }
      operation.holding(rows);
    }
  }

  private Flow planned(int slot) {
    Flow flow = results[slot];
    if (flow == null) {
      flow = Objects.requireNonNull(sizing).result(slot).plan(this);
      results[slot] = flow;
    }
    return flow;
  }

  /** The optimizer has given the script's n-th join tree another order. */
  public void reordered(int tree, String order) {
    if (reorderedTrees == null) {
      reorderedTrees = new HashMap<>();
    }
    reorderedTrees.put(tree, order);
  }

  public Map<Integer, String> reorderedTrees() {
    return reorderedTrees == null ? Map.of() : reorderedTrees;
  }
}
