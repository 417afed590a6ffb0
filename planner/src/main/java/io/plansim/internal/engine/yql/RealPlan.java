package io.plansim.internal.engine.yql;

import static io.plansim.internal.engine.yql.flow.YqlFacts.JOINS;
import static io.plansim.internal.engine.yql.flow.YqlFacts.OPERATIONS;
import static io.plansim.internal.engine.yql.flow.YqlFacts.OPERATION_INPUTS;

import io.plansim.internal.document.Documents;
import io.plansim.internal.document.Node;
import io.plansim.internal.engine.yql.flow.OperationType;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads facts off the plan that Query Tracker returns as {@code progress.yql_plan}. It holds no
 * strategy's name, so a join is known by its operation and the steps in that.
 */
final class RealPlan {
  private static final List<String> WRAPPERS = List.of("progress", "yql_plan", "Detailed");
  private static final Set<String> MAP_JOIN_STEPS = Set.of("MapJoinCore", "BlockMapJoinCore");
  private static final Set<String> PASS_ROWS_ON =
      Set.of("YtReadTable!", "YtFill!", "YtTouch!", "YtCopy!");
  private static final String JOIN_STEP = "CommonJoinCore";
  private static final String MAP = "map";
  private static final String LOOKUP = "lookup";
  private static final String SHARDED = "sharded-map";

  private final List<String> operations = new ArrayList<>();
  private final List<Set<Integer>> inputs = new ArrayList<>();

  /** For each node by its id: the listed operations whose rows it gives to its readers. */
  private final Map<String, Set<Integer>> sources = new HashMap<>();

  private final List<String> joins = new ArrayList<>();

  /** The places in {@link #joins} of the map joins of each input, to tell shards by. */
  private final Map<Object, List<Integer>> mapJoinsByInput = new HashMap<>();

  private RealPlan() {}

  static Map<String, Object> facts(Source file, Map<String, Object> predicted) {
    Node plan = Documents.readJson(file.span(0, file.text().length()));
    for (String wrapper : WRAPPERS) {
      plan = plan.entries().getOrDefault(wrapper, plan);
    }
    Node listed = plan.entries().get("Operations");
    if (listed == null) {
      throw new InputException(
          plan.position(), "this is no YQL plan: it has no Detailed.Operations");
    }
    RealPlan real = new RealPlan();
    listed.items().forEach(real::add);
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put(JOINS.name(), real.joinsAs(words(predicted.get(JOINS.name()))));
    OperationGraph graph =
        new OperationGraph(real.operations, real.inputs)
            .inOrderOf(
                OperationGraph.ofFacts(
                    words(predicted.get(OPERATIONS.name())),
                    words(predicted.get(OPERATION_INPUTS.name()))));
    facts.put(OPERATIONS.name(), List.copyOf(graph.types()));
    facts.put(OPERATION_INPUTS.name(), graph.inputsAsFact());
    return facts;
  }

  private void add(Node operation) {
    Map<String, Node> fields = operation.entries();
    Node name = fields.get("Name");
    if (name == null) {
      throw operation.error("an operation has no Name");
    }
    if (name.text().equals("YtEquiJoin!")) {
      throw name.error("a join is still undecided; take the plan of the finished query");
    }
    Set<Integer> read = read(fields.get("DependsOn"));
    Set<Integer> given = PASS_ROWS_ON.contains(name.text()) ? read : Set.of();
    for (OperationType type : OperationType.values()) {
      if (type.hasJobs() && name.text().equals("Yt" + type + "!")) {
        given = Set.of(operations.size());
        operations.add(type.toString());
        inputs.add(read);
        addJoins(type, fields);
      }
    }
    Node id = fields.get("Id");
    if (id != null) {
      sources.put(id.text(), given);
    }
  }

  /** A plan lists a node after those that it depends on. A commit or a result gives no rows. */
  private Set<Integer> read(@Nullable Node dependencies) {
    Set<Integer> read = new HashSet<>();
    if (dependencies != null) {
      dependencies.items().forEach(id -> read.addAll(sources.getOrDefault(id.text(), Set.of())));
    }
    return read;
  }

  private void addJoins(OperationType type, Map<String, Node> fields) {
    List<String> steps = new ArrayList<>();
    collectSteps(fields.get("Streams"), steps);
    Node sections = fields.get("InputSections");
    int inputs = sections == null ? 1 : sections.items().size();
    if (inputs > 1 && steps.contains(JOIN_STEP)) {
      joins.add(type == OperationType.REDUCE ? "merge" : "common");
    } else if (inputs > 2 && type == OperationType.REDUCE && steps.contains("FoldMap")) {
      joins.add("star");
    }
    boolean byKeys = fields.containsKey("InputKeyFilterColumns");
    long mapJoins = steps.stream().filter(MAP_JOIN_STEPS::contains).count();
    for (long index = 0; index < mapJoins; index++) {
      joins.add(byKeys && index == 0 ? LOOKUP : MAP);
    }
    Node read = fields.get("Inputs");
    if (mapJoins == 1 && type == OperationType.MAP && read != null) {
      List<?> same = Arrays.asList(read.toJava(), steps);
      mapJoinsByInput.computeIfAbsent(same, any -> new ArrayList<>()).add(joins.size() - 1);
    }
  }

  private static void collectSteps(@Nullable Node node, List<String> names) {
    if (node != null && node.isList()) {
      node.items().forEach(item -> collectSteps(item, names));
    } else if (node != null && node.isMap()) {
      Node name = node.entries().get("Name");
      if (name != null) {
        names.add(name.text());
      }
      node.entries().values().forEach(value -> collectSteps(value, names));
    }
  }

  /** Where the plan cannot tell two strategies apart, the predicted one is taken. */
  private List<String> joinsAs(List<String> predicted) {
    List<String> seen = new ArrayList<>(joins);
    for (List<Integer> shards : mapJoinsByInput.values()) {
      if (shards.size() > 1) {
        shards.forEach(place -> seen.set(place, ""));
        seen.set(shards.get(0), SHARDED);
      }
    }
    seen.removeIf(String::isEmpty);
    // A map join under a key filter looks like a lookup join, and an empty join leaves no trace.
    while (Collections.frequency(seen, LOOKUP) > Collections.frequency(predicted, LOOKUP)
        && Collections.frequency(seen, MAP) < Collections.frequency(predicted, MAP)) {
      seen.set(seen.indexOf(LOOKUP), MAP);
    }
    predicted.stream().filter("empty"::equals).forEach(seen::add);
    return inOrderOf(predicted, seen);
  }

  /** Independent joins may be listed in any order, so only their numbers count. */
  private static List<String> inOrderOf(List<String> predicted, List<String> seen) {
    boolean same = predicted.stream().sorted().toList().equals(seen.stream().sorted().toList());
    return List.copyOf(same ? predicted : seen);
  }

  private static List<String> words(@Nullable Object fact) {
    return fact instanceof List<?> items ? items.stream().map(String::valueOf).toList() : List.of();
  }
}
