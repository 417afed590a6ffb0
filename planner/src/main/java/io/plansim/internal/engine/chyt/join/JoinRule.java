package io.plansim.internal.engine.chyt.join;

import static io.plansim.internal.engine.chyt.settings.ChytSettings.FILTER_RIGHT_SIDE;
import static io.plansim.internal.engine.chyt.settings.ChytSettings.JOIN_POLICY;
import static io.plansim.internal.engine.chyt.settings.ChytSettings.KEEP_NULLS;
import static io.plansim.internal.engine.chyt.settings.ChytSettings.ONLY_GLOBAL_AND_SORTED;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.chyt.input.YtTable;
import io.plansim.internal.engine.chyt.select.FirstJoin;
import io.plansim.internal.plan.Condition;
import io.plansim.internal.plan.DecisionKind;

/**
 * Where a join runs ({@code getQueryProcessingStage}), and by which keys its input is cut ({@code
 * InferSortedJoinKeyColumns}). No size has a say.
 */
public final class JoinRule {
  private static final Condition TWO_TABLES =
      Condition.of("both sides are YT tables", "{0}")
          .curedBy("join two tables that are sorted by the join key, with no subquery or GLOBAL");
  private static final Condition IS_GLOBAL =
      Condition.of("the join is written GLOBAL", "the join is not written GLOBAL")
          .curedBy("write GLOBAL JOIN");
  private static final Condition BESIDE_IN =
      Condition.of("a SELECT with an IN subquery cannot join locally", "there is no IN subquery");
  private static final Condition SINGLE =
      Condition.of("{0} is one table", "{0} is a concatenation")
          .curedBy("merge {0} into one table");
  private static final Condition SORTED =
      Condition.of("{0} is sorted", "{0} has no ascending sort key")
          .curedBy("sort {0} by the join key");
  private static final Condition KEYED =
      Condition.of(
              "the join matches the leading sort columns",
              "the join matches no leading sort column")
          .curedBy("sort by the join key");

  private JoinRule() {}

  /** The mode. It means nothing if the query is rejected. */
  public static JoinMode choose(FirstJoin join, int depth, Reasons why) {
    why.deciding(DecisionKind.JOIN, join.name(), join.position());
    if (join.madeInner()) {
      why.remark("ClickHouse makes it an inner join on the equalities in WHERE");
    }
    JoinMode mode = mode(join, depth, why);
    if (mode != JoinMode.LOCAL && join.needsSortedInput()) {
      checkKeys(join, why);
    }
    if (why.isRejected()) {
      return mode;
    }
    if (mode != JoinMode.LOCAL && why.explaining()) {
      describe(join, mode, why);
    }
    why.chose(mode.toString());
    return mode;
  }

  /** The key prefix that a distributed join cuts the input by. */
  public static int keyPrefix(FirstJoin join, Reasons why) {
    boolean matched =
        join.needsSortedInput() || (join.keyPrefix() > 0 && why.traced(why.get(FILTER_RIGHT_SIDE)));
    return matched ? join.keyPrefix() : 0;
  }

  private static JoinMode mode(FirstJoin join, int depth, Reasons why) {
    if (!why.traced(why.get(JOIN_POLICY).distributesAt(depth))) {
      why.trying(distributedMode(join).toString()).cite(JOIN_POLICY);
      if (depth > 0) {
        why.trying(JoinMode.LOCAL.toString()).remark("the join is inside a secondary query");
      }
      if (join.besideIn()) {
        why.reject(
            "in-with-local-join",
            why.explaining() ? JoinCures.ofLocalIn(depth) : "",
            join.position());
      }
      return JoinMode.LOCAL;
    }
    why.trying(JoinMode.SORTED.toString()).about(whyNotTwoTables(join));
    if (why.check(TWO_TABLES, join.isOfTwoTables())) {
      return JoinMode.SORTED;
    }
    if (why.trying(JoinMode.GLOBAL.toString()).check(IS_GLOBAL, join.global())) {
      return JoinMode.GLOBAL;
    }
    why.trying(JoinMode.PER_INSTANCE.toString());
    boolean distributed =
        join.besideIn() ? why.check(BESIDE_IN, true) : !why.on(ONLY_GLOBAL_AND_SORTED);
    return distributed ? JoinMode.PER_INSTANCE : JoinMode.LOCAL;
  }

  private static JoinMode distributedMode(FirstJoin join) {
    if (join.isOfTwoTables()) {
      return JoinMode.SORTED;
    }
    return join.global() ? JoinMode.GLOBAL : JoinMode.PER_INSTANCE;
  }

  private static String whyNotTwoTables(FirstJoin join) {
    if (join.global()) {
      return "the join is written GLOBAL";
    }
    return join.kind() == FirstJoin.Kind.CROSS
        ? "it is a cross join"
        : "the right side is not a YT table";
  }

  /** There is no fallback: a join that needs sorted input and lacks it fails the query. */
  private static void checkKeys(FirstJoin join, Reasons why) {
    boolean sorted =
        isSorted(join.left().table, join, why)
            && (join.right() == null || isSorted(join.right().table, join, why));
    if (sorted && !why.check(KEYED, join.keyPrefix() > 0)) {
      refuse("join-key-empty", join, why);
    }
  }

  private static boolean isSorted(YtTable side, FirstJoin join, Reasons why) {
    if (!side.isSingle()) {
      why.about(side.name()).check(SINGLE, false);
      refuse("join-concatenation", join, why);
    } else if (!why.about(side.name()).check(SORTED, !side.key().isEmpty())) {
      refuse("join-not-sorted", join, why);
    }
    return !why.isRejected();
  }

  private static void refuse(String code, FirstJoin join, Reasons why) {
    why.reject(code, why.explaining() ? JoinCures.ofKeys(join, why) : "", join.position());
  }

  private static void describe(FirstJoin join, JoinMode mode, Reasons why) {
    String key = String.join(", ", join.left().table.key().subList(0, join.keyPrefix()));
    if (mode == JoinMode.SORTED) {
      why.remark("both are cut by " + key);
    } else if (keyPrefix(join, why) > 0) {
      why.remark(
          "each secondary query keeps only its range of " + key + " on the right side",
          FILTER_RIGHT_SIDE);
      if (join.kind() == FirstJoin.Kind.RIGHT_OR_FULL && !why.get(KEEP_NULLS)) {
        why.remark("right rows with a null key are lost", KEEP_NULLS);
      }
    }
    if (join.followed()) {
      why.assumed(
          "the later joins are taken to run in the same secondary queries; older releases run them"
              + " on the coordinator");
    }
  }
}
