package io.plansim.internal.engine.yql.join;

import static io.plansim.internal.engine.yql.settings.JoinSettings.COST_BASED_OPTIMIZER_PARTIAL;
import static io.plansim.internal.engine.yql.settings.QuerySettings.COST_BASED_OPTIMIZER;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.yql.flow.Run;
import io.plansim.internal.engine.yql.logical.Field;
import io.plansim.internal.engine.yql.logical.JoinColumns;
import io.plansim.internal.engine.yql.logical.JoinTree;
import io.plansim.internal.engine.yql.order.InputStatistics;
import io.plansim.internal.engine.yql.order.JoinSearch;
import io.plansim.internal.engine.yql.settings.Options;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.DecisionKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** When the cost-based optimizer runs, on which parts of a tree, and what it waits for. */
final class Reordering {
  private static final int LEAST_INPUTS = 3;
  private static final int MOST_INPUTS = Long.SIZE;
  private static final String WRITTEN = "as written";

  /** A subtree: the join at its top, and its inputs, which have consecutive slots. */
  private record Subtree(Link top, int from, int to) {
    int size() {
      return to - from;
    }

    boolean holds(Subtree other) {
      return from <= other.from && other.to <= to;
    }

    List<Integer> inputs() {
      return IntStream.range(from, to).boxed().toList();
    }
  }

  private record Search(int topSlot, List<InputStatistics> statistics) {}

  private final SizedTree tree;
  private final Function<Shape, SizedShape> sizing;

  // Few settings reach the search, and those only as yes or no, so most points repeat one.
  private final Map<Search, Optional<JoinSearch.Found>> searches = new ConcurrentHashMap<>();
  private final Map<List<Search>, SizedShape> orders = new ConcurrentHashMap<>();

  Reordering(SizedTree tree, Function<Shape, SizedShape> sizing) {
    this.tree = tree;
    this.sizing = sizing;
  }

  /** The order in which the rules get the tree. */
  SizedShape apply(Run run) {
    Reasons why = run.why();
    if (!isOn(why)) {
      return tree.written();
    }
    List<Subtree> all = subtrees();
    Subtree whole = all.get(all.size() - 1);
    whole.inputs().forEach(slot -> tree.flow(run, slot));
    why.deciding(DecisionKind.JOIN_ORDER, tree.stage().writtenOrder(), whole.top().position());
    why.cite(COST_BASED_OPTIMIZER);
    SizedShape order = tree.written();
    if (tree.decidesEarly(why)) {
      why.remark("yt.JoinMergeForce or a merge() hint on the top join has the joins decided first");
    } else {
      await(run, all, whole);
      order = reorder(run, readySubtrees(run, all, whole));
    }
    String chosen = order.shape().order();
    why.traced(order.shape().links().stream().map(Link::subject).toList().hashCode());
    why.chose(chosen.equals(tree.stage().writtenOrder()) ? WRITTEN : chosen);
    why.keepAsOverall();
    run.reordered(tree.stage().place().number(), chosen);
    return order;
  }

  /** An order that plansim does not know leaves every join of the tree in doubt. */
  void doubtJoin(Reasons why) {
    if (isOn(why) && !isModelled(why)) {
      why.assumed("the optimizer may choose another order");
    }
  }

  private boolean isOn(Reasons why) {
    return tree.stage().inputs().size() >= LEAST_INPUTS
        && why.traced(why.get(COST_BASED_OPTIMIZER) != Options.Optimizer.DISABLE);
  }

  private boolean isModelled(Reasons why) {
    return why.get(COST_BASED_OPTIMIZER) == Options.Optimizer.NATIVE
        && tree.stage().inputs().size() <= MOST_INPUTS;
  }

  /** Each after those that it holds. */
  private List<Subtree> subtrees() {
    int inputCount = tree.stage().inputs().size();
    List<Subtree> all = new ArrayList<>();
    for (Link link : tree.written().shape().links()) {
      int left = link.left().slot();
      int right = link.right().slot();
      int from = left < inputCount ? left : all.get(left - inputCount).from();
      int to = right < inputCount ? right + 1 : all.get(right - inputCount).to();
      all.add(new Subtree(link, from, to));
    }
    return all;
  }

  private void await(Run run, List<Subtree> all, Subtree whole) {
    Reasons why = run.why();
    if (pending(run, whole).isEmpty()) {
      return;
    }
    long partial = why.traced(Math.min(why.get(COST_BASED_OPTIMIZER_PARTIAL), whole.size()));
    long wanted = partial == 0 ? whole.size() : partial;
    List<Integer> awaited =
        wanted < LEAST_INPUTS
            ? List.of()
            : all.stream()
                .filter(part -> part.size() >= wanted)
                .map(part -> pending(run, part))
                .min(Comparator.comparingInt(List::size))
                .orElseThrow();
    if (why.explaining()) {
      String waits = awaited.isEmpty() ? "waits for nothing" : "waits for " + names(awaited);
      why.remark(
          waits + " under " + why.value(COST_BASED_OPTIMIZER_PARTIAL),
          COST_BASED_OPTIMIZER_PARTIAL);
      if (wanted < whole.size()) {
        why.assumed(
            "how the engine finds ready subtrees, and whether it reorders again later, is not"
                + " confirmed");
      }
    }
    tree.await(run, awaited);
  }

  private List<Integer> pending(Run run, Subtree part) {
    return part.inputs().stream().filter(slot -> !tree.flow(run, slot).isReady()).toList();
  }

  /** The largest subtrees that are ready and worth a search. */
  private List<Subtree> readySubtrees(Run run, List<Subtree> all, Subtree whole) {
    List<Subtree> ready = new ArrayList<>();
    for (int index = all.size() - 1; index >= 0; index--) {
      Subtree part = all.get(index);
      if (part.size() >= LEAST_INPUTS
          && ready.stream().noneMatch(larger -> larger.holds(part))
          && pending(run, part).isEmpty()) {
        ready.add(0, part);
      }
    }
    if (run.why().explaining() && !pending(run, whole).isEmpty()) {
      List<String> lists = ready.stream().map(part -> names(part.inputs())).toList();
      run.why()
          .remark(
              ready.isEmpty()
                  ? "no subtree of three inputs is ready"
                  : "ready: " + String.join("; ", lists));
    }
    return ready;
  }

  private SizedShape reorder(Run run, List<Subtree> parts) {
    Reasons why = run.why();
    if (!isModelled(why)) {
      why.assumed(
          why.get(COST_BASED_OPTIMIZER) == Options.Optimizer.PG
              ? "PostgreSQL's join search is not modelled, so the written order is shown"
              : "trees of more than " + MOST_INPUTS + " inputs are not reordered here");
      return tree.written();
    }
    if (!parts.isEmpty() && !OptimizerInputs.fetchesCounts(why)) {
      why.remark(
          "without yt.ExtendedStatsMaxChunkCount it has no distinct counts, and takes a join to"
              + " keep a fifth of all pairs");
    }
    List<Search> done = new ArrayList<>();
    IdentityHashMap<JoinTree, JoinTree> replacements = new IdentityHashMap<>();
    for (Subtree part : parts) {
      JoinTree.Pair pair = part.top().pair();
      if (pair.inputs().stream().anyMatch(JoinTree.Input::any)) {
        why.remark("an input is marked ANY, so nothing moves");
        continue;
      }
      Search search = new Search(part.top().slot(), statistics(run, part));
      Optional<JoinSearch.Found> found =
          searches.computeIfAbsent(search, key -> JoinSearch.cheapest(pair, key.statistics()));
      found.ifPresent(one -> replacements.put(pair, one.tree()));
      done.add(search);
      if (why.explaining()) {
        why.remark(
            found
                .map(Reordering::costs)
                .orElse(
                    "the search would pass its bound of "
                        + Units.exact(JoinSearch.MOST_ENTRIES)
                        + " entries, so nothing moves"));
      }
    }
    return replacements.isEmpty()
        ? tree.written()
        : orders.computeIfAbsent(done, key -> sized(replacements));
  }

  private List<InputStatistics> statistics(Run run, Subtree part) {
    List<Link> links =
        tree.written()
            .shape()
            .links()
            .subList(
                part.top().slot() - tree.stage().inputs().size() - (part.size() - 2),
                part.top().slot() - tree.stage().inputs().size() + 1);
    OptimizerInputs inputs = new OptimizerInputs(run, tree, links);
    Map<Integer, InputStatistics> bySlot = new TreeMap<>();
    for (Link link : links) {
      Stream.of(link.left(), link.right())
          .filter(side -> !side.isJoin())
          .forEach(side -> bySlot.put(side.slot(), inputs.of(link, side)));
    }
    return List.copyOf(bySlot.values());
  }

  private SizedShape sized(IdentityHashMap<JoinTree, JoinTree> replacements) {
    JoinTree.Pair written = tree.stage().node().tree();
    Set<Integer> needed = new HashSet<>(written.columns().stream().map(Field::id).toList());
    JoinTree chosen =
        JoinColumns.of(replaced(written, replacements), needed, UnaryOperator.identity());
    return sizing.apply(tree.stage().shapeOf((JoinTree.Pair) chosen));
  }

  private static JoinTree replaced(
      JoinTree part, IdentityHashMap<JoinTree, JoinTree> replacements) {
    if (replacements.containsKey(part) || !(part instanceof JoinTree.Pair pair)) {
      return replacements.getOrDefault(part, part);
    }
    return new JoinTree.Pair(
        pair.label(),
        pair.columns(),
        pair.kind(),
        replaced(pair.left(), replacements),
        replaced(pair.right(), replacements),
        pair.keys(),
        pair.hints(),
        pair.cause());
  }

  private static String costs(JoinSearch.Found found) {
    return "its own cost is "
        + Units.bytes(found.cost())
        + ", against "
        + Units.bytes(found.writtenCost())
        + " as written";
  }

  private String names(List<Integer> slots) {
    return String.join(", ", slots.stream().map(tree.stage()::name).toList());
  }
}
