package io.plansim.internal.engine.chyt.join;

import static io.plansim.internal.engine.chyt.settings.ChytSettings.JOIN_POLICY;
import static io.plansim.internal.engine.chyt.settings.ChytSettings.ONLY_GLOBAL_AND_SORTED;

import io.plansim.internal.engine.chyt.input.YtTable;
import io.plansim.internal.engine.chyt.select.FirstJoin;
import io.plansim.internal.engine.chyt.select.FirstJoin.Equality;
import io.plansim.internal.settings.SettingReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** For a join that CHYT refuses: the sort order, rewrite or setting that it would accept. */
final class JoinCures {
  private static final String WRAP_LEFT = "put the left table in a subquery";

  private JoinCures() {}

  static String ofLocalIn(int depth) {
    return "A SELECT with an IN subquery cannot join locally. "
        + anyOf(
            List.of(
                WRAP_LEFT + " (local)",
                "set %s = '%s'"
                    .formatted(JOIN_POLICY, depth == 0 ? "distribute_initial" : "distribute")));
  }

  static String ofKeys(FirstJoin join, SettingReader settings) {
    List<String> cures = new ArrayList<>();
    sortOrder(join).ifPresent(cures::add);
    // Without a second table only the left one is checked, and only under RIGHT or FULL.
    boolean leftPasses =
        join.kind() != FirstJoin.Kind.RIGHT_OR_FULL
            || FirstJoin.keyPrefix(join.left().table, null, join.equalities()) > 0;
    if (join.isOfTwoTables() && leftPasses) {
      cures.add("write GLOBAL JOIN, if every instance can hold the right side (global)");
    }
    boolean staysLocal = settings.get(ONLY_GLOBAL_AND_SORTED) && !join.besideIn();
    if (join.isOfTwoTables() && (staysLocal || leftPasses)) {
      cures.add(
          "put the right table in a subquery ("
              + (staysLocal ? JoinMode.LOCAL : JoinMode.PER_INSTANCE)
              + ")");
    } else {
      cures.add(WRAP_LEFT + " (local)");
    }
    if (!join.besideIn()) {
      cures.add("set " + JOIN_POLICY + " = 'local' (local)");
    }
    String need =
        join.isOfTwoTables()
            ? "A join of two YT tables needs each to be one table, sorted by the join key. "
            : "A distributed RIGHT or FULL join needs one table on the left, sorted by the join"
                + " key. ";
    return need + anyOf(cures);
  }

  /** The equality that needs the least sorting, if any is of bare columns. */
  private static Optional<String> sortOrder(FirstJoin join) {
    return join.equalities().stream()
        .filter(equality -> !join.isOfTwoTables() || !equality.right().isEmpty())
        .map(equality -> sortsFor(join, equality))
        .min(Comparator.comparingInt(List::size))
        .map(
            sorts ->
                String.join(" and ", sorts)
                    + " ("
                    + (join.isOfTwoTables() ? "sorted" : "as written")
                    + ")");
  }

  private static List<String> sortsFor(FirstJoin join, Equality equality) {
    List<String> sorts = new ArrayList<>();
    addSort(sorts, join.left().table, equality.left());
    if (join.right() != null) {
      addSort(sorts, join.right().table, equality.right());
    }
    return sorts;
  }

  private static void addSort(List<String> sorts, YtTable table, String column) {
    String sort =
        table.isSingle()
            ? "sort " + table.name() + " by " + column
            : "merge " + table.name() + " into one table sorted by " + column;
    if ((!table.isSingle() || table.key().indexOf(column) != 0) && !sorts.contains(sort)) {
      sorts.add(sort);
    }
  }

  private static String anyOf(List<String> cures) {
    return "CHYT accepts this join if you " + String.join("; or ", cures) + ".";
  }
}
