package io.plansim.internal.engine.clickhouse.verify;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What ClickHouse printed for EXPLAIN, and perhaps after it for EXPLAIN PIPELINE. */
public final class RealPlan {
  /** What a query's independent subqueries do. They run beforehand, and EXPLAIN leaves them out. */
  public record Hidden(boolean reads, boolean joins, boolean sorts, boolean aggregates) {}

  private static final Map<String, String> ALGORITHMS =
      Map.of(
          "HashJoin", "hash",
          "ConcurrentHashJoin", "parallel_hash",
          "GraceHashJoin", "grace_hash",
          "PartialMergeJoin", "partial_merge",
          "FullSortingMergeJoin", "full_sorting_merge",
          "JoinSwitcher", "auto");
  private static final Pattern TABLE_ROW = Pattern.compile("\\s*(?:\\d+\\. )?│ (.*) │");
  private static final Pattern PROCESSOR =
      Pattern.compile("\\s*(MergeTreeSelect|Concat).*?(?: × (\\d{1,9}))? (\\d{1,9}) → \\d+");

  private final RealStep root;
  private final List<String> pipeline;
  private final List<Table> tables;

  /** {@code tables} tell whose a projection is, which a plan names in place of its table. */
  public RealPlan(Source printed, List<Table> tables) {
    List<String> lines = lines(printed.text());
    int split =
        IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).matches("\\(\\w+\\)"))
            .findFirst()
            .orElse(lines.size());
    this.root = root(lines.subList(0, split), printed);
    this.pipeline = lines.subList(split, lines.size());
    this.tables = tables;
    if (root.bottomUp()
        .anyMatch(step -> step.is("ReadFromMergeTree") && step.detail("read type").isEmpty())) {
      throw unreadable(printed);
    }
  }

  /**
   * The client draws a table around an answer, and escapes it when it writes to a file. A chat or a
   * web page makes its indents no-break spaces.
   */
  private static List<String> lines(String text) {
    boolean isTable = text.contains("┌─");
    return text.replace('\u00a0', ' ')
        .lines()
        .flatMap(
            line ->
                isTable
                    ? TABLE_ROW.matcher(line.stripTrailing()).results().map(row -> row.group(1))
                    : Stream.of(line))
        .flatMap(line -> line.startsWith("[\\n") ? unescaped(line).lines() : Stream.of(line))
        .map(String::stripTrailing)
        .filter(line -> !line.isEmpty())
        .toList();
  }

  private static String unescaped(String line) {
    return Pattern.compile("\\\\(.)")
        .matcher(line)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(escape.group(1).equals("n") ? "\n" : escape.group(1)));
  }

  private static RealStep root(List<String> lines, Source printed) {
    if (lines.isEmpty() || !lines.get(0).strip().startsWith("[")) {
      return RealStep.ofDrawing(lines, printed.at(0))
          .filter(step -> !step.sources().isEmpty())
          .orElseThrow(() -> unreadable(printed));
    }
    try {
      // The engine repeats some keys, which plansim's own reader of documents would refuse.
      return Optional.of(new ObjectMapper().readTree(String.join("\n", lines)).path(0).path("Plan"))
          .filter(plan -> plan.has("Node Type"))
          .map(RealStep::ofJson)
          .orElseThrow(() -> unreadable(printed));
    } catch (JsonProcessingException e) {
      throw new InputException(printed.name() + ": not valid JSON: " + e.getOriginalMessage(), e);
    }
  }

  private static InputException unreadable(Source printed) {
    return new InputException(
        printed.name()
            + ": this is no plan of ClickHouse's with its details; save the answer to EXPLAIN json = 1, actions = 1, indexes = 1, projections = 1");
  }

  /** With no other account of the query at hand, the prediction tells what its subqueries do. */
  public Hidden hiddenBy(Map<String, Object> predicted) {
    boolean hasMoreJoins =
        predicted.get("joins") instanceof List<?> joins && joins.size() > joins().size();
    boolean hasSets = root.bottomUp().anyMatch(step -> step.is("CreatingSets"));
    boolean readsMore = !predicted.containsKey("granules");
    return new Hidden(
        readsMore,
        hasMoreJoins,
        readsMore
            && (hasSets || root.sources().size() == 1)
            && !"none".equals(predicted.get("sort")),
        !"none".equals(predicted.get("aggregate")));
  }

  /** The facts that the plan settles. */
  public Map<String, Object> facts(Hidden hidden) {
    Map<String, Object> facts = new LinkedHashMap<>();
    if (!hidden.joins()) {
      all(joins().stream().map(RealPlan::algorithm)).ifPresent(names -> facts.put("joins", names));
      all(joins().stream().map(this::buildSide)).ifPresent(sides -> facts.put("build", sides));
    }
    outermost(
            root.topmost(step -> step.is("Sorting") && step.description().contains("for ORDER BY"))
                .map(RealPlan::sort),
            hidden.sorts())
        .ifPresent(strategy -> facts.put("sort", strategy));
    outermost(
            root.topmost(
                    step -> step.is("Aggregating", "MergingAggregated", "AggregatingProjection"))
                .map(RealPlan::aggregate),
            hidden.aggregates())
        .ifPresent(strategy -> facts.put("aggregate", strategy));
    List<RealStep> reads = root.sources();
    if (reads.size() == 1
        && reads.get(0).is("ReadFromMergeTree")
        && !hidden.reads()
        && root.bottomUp().noneMatch(step -> step.is("AggregatingProjection"))
        && joins().isEmpty()) {
      addRead(reads.get(0), facts);
    }
    return facts;
  }

  /** A look-up in a dictionary is not among the facts. */
  private List<RealStep> joins() {
    return root.bottomUp()
        .filter(
            step ->
                step.is("Join", "FilledJoin")
                    && !step.detail("algorithm").startsWith("DirectKeyValue"))
        .toList();
  }

  private static Optional<List<String>> all(Stream<Optional<String>> values) {
    List<Optional<String>> each = values.toList();
    return each.stream().allMatch(Optional::isPresent)
        ? Optional.of(each.stream().map(Optional::orElseThrow).toList())
        : Optional.empty();
  }

  private static Optional<String> outermost(
      Stream<Optional<String>> strategies, boolean mayBeHidden) {
    List<Optional<String>> distinct = strategies.distinct().toList();
    return distinct.isEmpty() && !mayBeHidden
        ? Optional.of("none")
        : distinct.size() == 1 ? distinct.get(0) : Optional.empty();
  }

  private static Optional<String> algorithm(RealStep join) {
    return join.detail("type").equalsIgnoreCase("cross")
        ? Optional.of("cross")
        : Optional.ofNullable(
            ALGORITHMS.get(
                join.detail("algorithm").replaceFirst("^SpillingHashJoin\\((\\w+)\\)$", "$1")));
  }

  /** The saved outer rows of a correlated subquery are no table. */
  private Optional<String> buildSide(RealStep join) {
    return join.inputs().size() != 2
        ? Optional.empty()
        : all(join.inputs().get(1).sources().stream()
                .filter(source -> !source.is("ReadFromCommonBuffer"))
                .map(this::tableOf))
            .map(names -> names.stream().sorted().collect(joining("+")));
  }

  /** A table is described with its database, and a projection by its name alone. */
  private Optional<String> tableOf(RealStep source) {
    String name = source.description();
    List<String> named =
        tables.stream()
            .filter(
                table ->
                    table.name().equals(name)
                        || table.projections().stream()
                            .anyMatch(projection -> projection.name().equals(name)))
            .map(Table::name)
            .toList();
    return Optional.of(named.size() == 1 ? named.get(0) : name.substring(name.indexOf('.') + 1))
        .filter(
            table -> source.is("ReadFromMergeTree") && (named.size() == 1 || name.contains(".")));
  }

  private static Optional<String> sort(RealStep step) {
    String prefix = step.detail("prefix sort description");
    if (!prefix.isEmpty()) {
      return Optional.of(
          members(prefix) == members(step.detail("result sort description"))
              ? "in-order"
              : "finish");
    }
    return Optional.of(step.detail("limit").matches("0?") ? "full" : "top-n");
  }

  private static long members(String description) {
    return Pattern.compile(" (ASC|DESC)\\b|\"Ascending\"").matcher(description).results().count();
  }

  /** Empty where an index or a projection answers only a part of it. */
  private static Optional<String> aggregate(RealStep step) {
    List<RealStep> below =
        step.inputs().stream()
            .flatMap(RealStep::bottomUp)
            .filter(each -> !each.is("Expression", "Filter"))
            .toList();
    if (step.is("AggregatingProjection")) {
      return Optional.empty();
    }
    return Optional.of(
        below.size() == 1 && below.get(0).is("ReadFromPreparedSource")
            ? "none"
            : step.details().containsKey("order") ? "in-order" : "hash");
  }

  private void addRead(RealStep read, Map<String, Object> facts) {
    String granules = read.detail("granules");
    facts.put("granules", granules.matches("\\d{1,18}") ? Long.parseLong(granules) : 0L);
    if (!pipeline.isEmpty() && read.detail("final").matches("(0|false)?")) {
      facts.put("streams", streams());
    }
    facts.put(
        "projection",
        !read.description().contains(".")
            ? "read"
            : read.detail("projections").contains("will be applied during reading")
                ? "index"
                : "none");
  }

  /** The read's sources, less those that a Concat chains into one stream. */
  private long streams() {
    long count = 0;
    for (String line :
        pipeline.stream().dropWhile(line -> !line.strip().equals("(ReadFromMergeTree)")).toList()) {
      Matcher processor = PROCESSOR.matcher(line);
      if (processor.matches()) {
        long copies = processor.group(2) == null ? 1 : Long.parseLong(processor.group(2));
        count +=
            processor.group(1).equals("Concat")
                ? -copies * (Long.parseLong(processor.group(3)) - 1)
                : copies;
      }
    }
    return count;
  }
}
