package io.plansim.internal.engine.yql.stage;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.yql.flow.Code;
import io.plansim.internal.engine.yql.flow.Stage;
import io.plansim.internal.engine.yql.flow.Wish;
import io.plansim.internal.engine.yql.join.JoinInput;
import io.plansim.internal.engine.yql.join.JoinStage;
import io.plansim.internal.engine.yql.logical.JoinTree;
import io.plansim.internal.engine.yql.logical.LogicalScript;
import io.plansim.internal.engine.yql.logical.Node;
import io.plansim.internal.engine.yql.logical.Shared;
import io.plansim.internal.engine.yql.logical.Subquery;
import io.plansim.internal.engine.yql.logical.TablePath;
import io.plansim.internal.engine.yql.logical.Udf;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Prepares the nodes of one script. It is used up by that. */
public final class Stages {
  private final LogicalScript script;
  private final List<Stage> results = new ArrayList<>();
  private final IdentityHashMap<Shared, SharedResult> shared = new IdentityHashMap<>();
  private final Map<Integer, Code.Fetch> fetches = new HashMap<>();
  private final IdentityHashMap<Node, Boolean> readsTables = new IdentityHashMap<>();
  private final List<String> joinOrders = new ArrayList<>();
  private final Set<Table> tables = new LinkedHashSet<>();
  private final Set<String> clusters = new LinkedHashSet<>();
  private final List<List<Table>> concatenations = new ArrayList<>();
  private int joinSlots;
  private boolean inLiteral;

  public Stages(LogicalScript script) {
    this.script = script;
  }

  public Stage of(Node node) {
    return of(node, Wish.NONE);
  }

  /** Shared results and subqueries by their slots, each after those that it reads. */
  public List<Stage> results() {
    return List.copyOf(results);
  }

  /** Of each tree of joins, by its number. */
  public List<String> joinOrders() {
    return List.copyOf(joinOrders);
  }

  public List<Table> tables() {
    return List.copyOf(tables);
  }

  public List<List<Table>> concatenations() {
    return List.copyOf(concatenations);
  }

  /** The named clusters that were read since the last call. */
  public List<String> takeClusters() {
    List<String> taken = List.copyOf(clusters);
    clusters.clear();
    return taken;
  }

  Stage of(Node node, Wish wish) {
    if (inLiteral || readsTables(node)) {
      return prepare(node, wish);
    }
    inLiteral = true;
    Stage sizes = prepare(node, wish);
    inLiteral = false;
    return new LiteralStage(node, sizes, code(subtree(node)));
  }

  /** What the nodes' own expressions ask of the job that runs them all. */
  Code code(List<? extends Node> nodes) {
    Set<Udf> udfs = new LinkedHashSet<>();
    Set<Code.Fetch> subqueries = new LinkedHashSet<>();
    for (Node node : nodes) {
      udfs.addAll(script.udfs().isEmpty() ? List.of() : script.udfsOf(node));
      if (!script.subqueries().isEmpty()) {
        script.subqueriesOf(node).forEach(subquery -> subqueries.add(fetch(subquery)));
      }
    }
    return udfs.isEmpty() && subqueries.isEmpty() ? Code.NONE : Code.calling(udfs, subqueries);
  }

  private Stage prepare(Node node, Wish wish) {
    if (node instanceof Node.Read read) {
      read.tables().forEach(path -> tables.add(path.table()));
      read.tables().stream()
          .map(TablePath::cluster)
          .filter(name -> !name.isEmpty())
          .forEach(clusters::add);
      if (read.tables().size() > 1) {
        concatenations.add(read.tables().stream().map(TablePath::table).toList());
      }
      return new ReadStage(read);
    } else if (node instanceof Node.Reuse reuse) {
      return resultOf(reuse.shared()).readBy(reuse);
    } else if (node instanceof Node.Rows rows) {
      return LiteralStage.sizeOf(rows);
    } else if (node instanceof Node.Join join) {
      return join(join, wish);
    } else if (node instanceof Node.Union union) {
      return new UnionStage(union, union.inputs().stream().map(this::of).toList());
    } else if (node instanceof Node.Aggregate aggregate) {
      return new AggregateStage(aggregate, this);
    } else if (node instanceof Node.Window window) {
      return new WindowStage(window, this);
    } else if (node instanceof Node.Reduce reduce) {
      return new ReduceStage(reduce, this);
    } else if (node instanceof Node.Sort sort) {
      return new SortStage(sort, this);
    } else if (node instanceof Node.Take take) {
      return new TakeStage(take, this);
    }
    return new RowWork(node, wish, this);
  }

  private Stage join(Node.Join join, Wish wish) {
    if (SelfJoinStage.replaces(join)) {
      return new SelfJoinStage(join, join.inputs().stream().map(this::of).toList());
    }
    BitSet keys = new BitSet();
    collectKeys(join.tree(), keys);
    List<JoinInput> inputs = new ArrayList<>();
    for (Node input : join.inputs()) {
      int treesBefore = joinOrders.size();
      boolean premap = input instanceof Node.Project project && RowWork.suitsAJoin(project, keys);
      Stage stage = premap ? new RowWork(input, Wish.NONE, this).insideReader() : of(input);
      boolean sorts =
          input instanceof Node.Sort || input instanceof Node.Take || input instanceof Node.Reuse;
      inputs.add(
          new JoinInput(
              stage,
              premap ? code(List.of(input)) : Code.NONE,
              sorts || joinOrders.size() == treesBefore));
    }
    JoinStage stage =
        new JoinStage(
            join,
            inputs,
            wish,
            new JoinStage.Place(joinOrders.size(), joinSlots, script.unmodelledFlags()));
    joinSlots += stage.slotCount();
    joinOrders.add(stage.writtenOrder());
    return stage;
  }

  private static void collectKeys(JoinTree part, BitSet ids) {
    if (part instanceof JoinTree.Pair pair) {
      for (JoinTree.Key key : pair.keys()) {
        ids.set(key.left());
        ids.set(key.right());
      }
      collectKeys(pair.left(), ids);
      collectKeys(pair.right(), ids);
    }
  }

  private SharedResult resultOf(Shared source) {
    SharedResult result = shared.get(source);
    if (result == null) {
      Stage stage = apart(source.node());
      result = new SharedResult(source, stage, results.size());
      results.add(result);
      shared.put(source, result);
    }
    return result;
  }

  private Code.Fetch fetch(Subquery subquery) {
    Code.Fetch fetch = fetches.get(subquery.id());
    if (fetch == null) {
      Stage stage = apart(subquery.rows());
      fetch = new Code.Fetch(results.size(), subquery.scalar());
      results.add(stage);
      fetches.put(subquery.id(), fetch);
    }
    return fetch;
  }

  /** A result that is planned on its own, even for a reader that reads no table. */
  private Stage apart(Node node) {
    boolean outer = inLiteral;
    inLiteral = false;
    Stage stage = of(node);
    inLiteral = outer;
    return stage;
  }

  private boolean readsTables(Node node) {
    Boolean known = readsTables.get(node);
    if (known == null) {
      known = node instanceof Node.Read || node instanceof Node.Reuse;
      for (Node input : node.inputs()) {
        known = known || readsTables(input);
      }
      readsTables.put(node, known);
    }
    return known;
  }

  private static List<Node> subtree(Node top) {
    List<Node> nodes = new ArrayList<>(List.of(top));
    for (int index = 0; index < nodes.size(); index++) {
      nodes.addAll(nodes.get(index).inputs());
    }
    return nodes;
  }
}
