package io.plansim.internal.engine.clickhouse.verify;

import com.fasterxml.jackson.databind.JsonNode;
import io.plansim.internal.document.Documents;
import io.plansim.internal.input.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One step of a real plan.
 *
 * @param details by their names in lower case
 */
record RealStep(
    String type, String description, Map<String, String> details, List<RealStep> inputs) {
  private static final Pattern STEP = Pattern.compile("([│ ]*[└├]──)?([A-Z]\\w*)(?: \\((.*)\\))?");

  /** Before 26.7 a step is only indented, as a column's name may be, so it is known by its name. */
  private static final Pattern INDENTED_STEP =
      Pattern.compile(
          "( *)(Expression|Filter|Sorting|Limit|Distinct|Union|Window|CreatingSets?|\\w*Aggregat(?:ing|ed)\\w*|\\w*Join\\w*|\\w*ReadFrom\\w+)(?: \\((.*)\\))?");

  private static final Pattern DETAIL = Pattern.compile("([A-Z][A-Za-z ]*): ?(.*)|(Limit) (\\d+)");

  /** From the plan that {@code EXPLAIN json = 1} prints. */
  static RealStep ofJson(JsonNode node) {
    Map<String, String> details = new HashMap<>();
    node.properties().stream()
        .filter(field -> !field.getKey().equals("Plans"))
        .forEach(
            field ->
                details.put(
                    field.getKey().toLowerCase(Locale.ROOT),
                    field.getValue().isValueNode()
                        ? field.getValue().asText()
                        : field.getValue().toString()));
    List<RealStep> inputs = new ArrayList<>();
    node.path("Plans").forEach(input -> inputs.add(ofJson(input)));
    return new RealStep(
        node.path("Node Type").asText(), node.path("Description").asText(), details, inputs);
  }

  /** From the tree that EXPLAIN draws; empty if the lines hold none. */
  static Optional<RealStep> ofDrawing(List<String> lines, Position at) {
    record Open(int indent, RealStep step) {}
    Deque<Open> path = new ArrayDeque<>();
    boolean hasBranches = lines.stream().anyMatch(line -> line.contains("└──"));
    for (String line : lines) {
      Matcher step = (hasBranches ? STEP : INDENTED_STEP).matcher(line);
      if (step.matches() && (!hasBranches || (step.group(1) == null) == path.isEmpty())) {
        Open next =
            new Open(
                step.start(2),
                new RealStep(
                    step.group(2),
                    Objects.toString(step.group(3), ""),
                    new HashMap<>(),
                    new ArrayList<>()));
        while (!path.isEmpty() && path.getFirst().indent() >= next.indent()) {
          path.removeFirst();
        }
        Stream.ofNullable(path.peekFirst())
            .forEach(parent -> parent.step().inputs().add(next.step()));
        path.addFirst(next);
        Documents.DEPTH.check(path.size(), at);
      } else if (!path.isEmpty()) {
        path.getFirst().step().addDetails(line.replaceFirst("^[│ ]+", ""));
      }
    }
    return Optional.ofNullable(path.peekLast()).map(Open::step);
  }

  /** The first of each name counts, since a read's indexes repeat its names below it. */
  private void addDetails(String line) {
    for (String piece : line.split(" \\| ", -1)) {
      Matcher detail = DETAIL.matcher(piece);
      if (detail.matches()) {
        int group = detail.group(1) == null ? 3 : 1;
        details.putIfAbsent(
            detail.group(group).toLowerCase(Locale.ROOT).replace("readtype", "read type"),
            detail.group(group + 1));
      }
    }
    if (line.startsWith("Description: Projection")) {
      details.merge("projections", line, String::concat);
    }
  }

  boolean is(String... types) {
    return List.of(types).contains(type);
  }

  String detail(String name) {
    return details.getOrDefault(name, "");
  }

  /**
   * This step and those below it, inputs first. A set that is built beforehand is not among them.
   */
  Stream<RealStep> bottomUp() {
    return Stream.concat(ownInputs().flatMap(RealStep::bottomUp), Stream.of(this));
  }

  /** The steps of a kind that have no other of that kind above them. */
  Stream<RealStep> topmost(Predicate<RealStep> wanted) {
    return wanted.test(this)
        ? Stream.of(this)
        : ownInputs().flatMap(input -> input.topmost(wanted));
  }

  private Stream<RealStep> ownInputs() {
    return inputs.stream().filter(input -> !input.is("CreatingSet"));
  }

  List<RealStep> sources() {
    return bottomUp().filter(step -> step.type.startsWith("ReadFrom")).toList();
  }
}
