package io.plansim.internal.engine.tajo.printed;

import io.plansim.internal.engine.Fact;
import io.plansim.internal.engine.tajo.settings.Errors;
import io.plansim.internal.engine.tajo.settings.TajoFacts;
import io.plansim.internal.engine.tajo.stage.BroadcastRule;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads facts off the text of EXPLAIN GLOBAL. It shows no task and no true partition count. */
public final class PrintedPlan {
  private static final Pattern BETWEEN_NAMES = Pattern.compile("[() ]+");

  /**
   * A part of the plan, with the blocks that feed it.
   *
   * @param branches of a union; else empty
   * @param firstScan the least id of its table scans, which Tajo numbers in written order
   */
  private record Tree(
      String shape, List<String> joins, List<Tree> branches, long firstScan, boolean isShuffle) {
    Tree shuffled() {
      return new Tree(shape, joins, branches, firstScan, true);
    }
  }

  private final Map<String, Object> predicted;
  private final Map<String, String> catalogNames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** By block number, until a later block reads it. */
  private final Map<Integer, Tree> unread = new LinkedHashMap<>();

  private final List<String> broadcast = new ArrayList<>();
  private boolean hasLongUnion;

  private PrintedPlan(Map<String, Object> predicted) {
    this.predicted = predicted;
    BETWEEN_NAMES.splitAsStream(predictedOrder()).forEach(name -> catalogNames.put(name, name));
  }

  public static Map<String, Object> facts(Source text, Map<String, Object> predicted) {
    return new PrintedPlan(predicted).facts(PrintedBlock.readAll(text));
  }

  private Map<String, Object> facts(List<PrintedBlock> blocks) {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put(Fact.ERROR.name(), Errors.NONE);
    // Tajo prints blocks also for a simple query, which its master then runs without them.
    if (Long.valueOf(0).equals(predicted.get(TajoFacts.STAGES.name()))
        && blocks.stream().allMatch(PrintedBlock::onlyReads)) {
      facts.put(TajoFacts.STAGES.name(), 0L);
      return facts;
    }
    blocks.forEach(block -> unread.put(block.number, treeOf(block)));
    Tree whole = union(List.copyOf(unread.values()));
    if (!whole.joins().isEmpty()) {
      facts.put(TajoFacts.JOIN_ORDER.name(), nestedAsPredicted(whole.shape()));
      facts.put(TajoFacts.JOINS.name(), whole.joins());
      facts.put(TajoFacts.BROADCAST.name(), broadcast.stream().sorted().toList());
    }
    facts.put(TajoFacts.STAGES.name(), (long) blocks.size());
    facts.put(
        TajoFacts.SHUFFLES.name(),
        blocks.stream()
            .flatMap(block -> block.incoming.stream())
            .map(PrintedBlock.Channel::shuffle)
            .sorted()
            .toList());
    return facts;
  }

  /** Tajo prints a parent, its right input, then its left. Backwards, that is post-order. */
  private Tree treeOf(PrintedBlock block) {
    Deque<Tree> inputs = new ArrayDeque<>();
    for (int at = block.operators.size() - 1; at >= 0; at--) {
      PrintedBlock.Operator operator = block.operators.get(at);
      if (operator.isScan()) {
        inputs.push(operator.sourceBlock() < 0 ? table(operator, block) : shuffle(operator, block));
      } else if (operator.isBinary()) {
        if (inputs.size() < 2) {
          throw incomplete(operator.position(), "this operator lacks an input");
        }
        Tree right = inputs.pop();
        Tree left = inputs.pop();
        inputs.push(
            operator.name().equals("JOIN")
                ? join(operator, left, right)
                : union(List.of(left, right)));
      }
    }
    if (inputs.size() != 1) {
      throw incomplete(block.position, "the operators of this block do not form one tree");
    }
    return inputs.pop();
  }

  private Tree table(PrintedBlock.Operator scan, PrintedBlock block) {
    String simpleName = scan.relation().substring(scan.relation().lastIndexOf('.') + 1);
    String name =
        catalogNames.getOrDefault(
            scan.relation(), catalogNames.getOrDefault(simpleName, simpleName));
    if (block.broadcasts(scan)) {
      broadcast.add(name);
    }
    return new Tree(name, List.of(), List.of(), scan.id(), false);
  }

  private Tree shuffle(PrintedBlock.Operator scan, PrintedBlock block) {
    List<Tree> sources = new ArrayList<>();
    for (int number : block.sourcesOf(scan)) {
      Tree source = unread.remove(number);
      if (source == null) {
        throw incomplete(
            scan.position(), "block " + number + ", which is read here, is missing above");
      }
      sources.add(source);
    }
    return union(sources).shuffled();
  }

  private static Tree join(PrintedBlock.Operator join, Tree left, Tree right) {
    String word =
        join.joinType().toLowerCase(Locale.ROOT).replace("_outer", "").replace("left_", "");
    List<String> joins = new ArrayList<>(left.joins());
    joins.addAll(right.joins());
    joins.add(
        left.isShuffle() && right.isShuffle()
            ? BroadcastRule.REPARTITION_JOIN
            : BroadcastRule.BROADCAST_JOIN);
    String shape = "(" + left.shape() + " " + word + " " + right.shape() + ")";
    return new Tree(shape, joins, List.of(), Math.min(left.firstScan(), right.firstScan()), false);
  }

  private Tree union(List<Tree> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    List<Tree> branches =
        parts.stream()
            .flatMap(part -> part.branches().isEmpty() ? Stream.of(part) : part.branches().stream())
            .sorted(Comparator.comparingLong(Tree::firstScan))
            .toList();
    hasLongUnion |= branches.size() > 2;
    StringBuilder shape =
        new StringBuilder("(".repeat(branches.size() - 1)).append(branches.get(0).shape());
    branches.stream()
        .skip(1)
        .forEach(branch -> shape.append(" union ").append(branch.shape()).append(')'));
    List<String> joins = branches.stream().flatMap(branch -> branch.joins().stream()).toList();
    return new Tree(shape.toString(), joins, branches, branches.get(0).firstScan(), false);
  }

  /** The global plan does not keep how three or more branches of a union were nested. */
  private String nestedAsPredicted(String shape) {
    boolean sameWords =
        BETWEEN_NAMES
            .splitAsStream(shape)
            .toList()
            .equals(BETWEEN_NAMES.splitAsStream(predictedOrder()).toList());
    return hasLongUnion && sameWords ? predictedOrder() : shape;
  }

  private String predictedOrder() {
    return String.valueOf(predicted.getOrDefault(TajoFacts.JOIN_ORDER.name(), ""));
  }

  private static InputException incomplete(Position position, String what) {
    return new InputException(position, what + "; give the whole output of EXPLAIN GLOBAL");
  }
}
