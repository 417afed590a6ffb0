package io.plansim.internal.engine.chyt.spread;

import static io.plansim.internal.engine.chyt.settings.ChytSettings.EXTREMES;
import static io.plansim.internal.engine.chyt.settings.ChytSettings.KEY_TRUNCATING;
import static io.plansim.internal.engine.chyt.settings.ChytSettings.NO_MERGE;
import static io.plansim.internal.engine.chyt.settings.ChytSettings.OPTIMIZE_STAGE;
import static io.plansim.internal.engine.chyt.settings.ChytSettings.SWITCH_TO_SORTED_POOL;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.chyt.input.YtTable;
import io.plansim.internal.engine.chyt.select.Clauses;
import io.plansim.internal.engine.chyt.select.Clauses.Grouping;
import io.plansim.internal.engine.chyt.select.RowSource.Select;
import io.plansim.internal.engine.chyt.settings.ProcessingStage;
import io.plansim.internal.input.Warning;
import io.plansim.internal.plan.Condition;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.settings.Setting;

/**
 * How much the instances finish ({@code getQueryProcessingStage}, {@code
 * OptimizeQueryProcessingStage}).
 */
public final class StageRule {
  private static final DecisionKind STAGE = DecisionKind.strategy("stage");
  private static final int NO_MERGE_AFTER_AGGREGATION = 2;

  /** In place of a key prefix: some group may have rows on several instances. */
  private static final int GROUPS_SPAN = -1;

  private static final Condition DIVISIBLE =
      Condition.of("", "{0} needs the rows of all instances");
  private static final Condition SINGLE =
      Condition.of("", "{0} cannot use a sort key, as {1} is a concatenation");
  private static final Condition SORTED =
      Condition.of("", "{0} cannot use a sort key, as {1} has none")
          .curedBy("sort {1} by a column of {0}");
  private static final Condition ON_KEY =
      Condition.of(
              "{0} has a prefix of the sort key ({1}), so no group spans instances",
              "{0} has no prefix of the sort key ({1})")
          .curedBy("sort the table by a column of {0}");
  private static final Condition UNORDERED =
      Condition.of("the coordinator has nothing to merge", "the coordinator must finish {0}");

  private StageRule() {}

  /** Fills in the stage and key prefix of a SELECT without a local join. */
  public static void choose(
      Select select, YtTable table, int joinPrefix, long instances, Spread spread, Reasons why) {
    why.deciding(STAGE, select.from(), select.position());
    why.trying(ProcessingStage.COMPLETE.toString());
    // The input is cut for the groups even when the stage does not depend on that.
    int groupPrefix = groupPrefix(select.clauses(), table, joinPrefix, why);
    ProcessingStage stage = stage(select, groupPrefix, instances, why);
    why.chose(stage.toString());
    spread.stage = stage;
    spread.keyPrefix = groupPrefix == GROUPS_SPAN ? joinPrefix : groupPrefix;
  }

  private static ProcessingStage stage(
      Select select, int groupPrefix, long instances, Reasons why) {
    if (why.traced(why.get(NO_MERGE)) != 0) {
      ProcessingStage forced =
          why.get(NO_MERGE) == NO_MERGE_AFTER_AGGREGATION
              ? ProcessingStage.AFTER_AGGREGATION
              : ProcessingStage.COMPLETE;
      why.startOver();
      why.cite(NO_MERGE);
      if (why.explaining()
          && instances > 1
          && groupPrefix == GROUPS_SPAN
          && select.clauses().groups()) {
        String message =
            NO_MERGE + " changes the result: a group comes out once for each secondary query";
        why.warn(new Warning("result-changes", message, select.position()));
      }
      return forced;
    }
    if (why.traced(instances == 1)) {
      why.startOver();
      why.remark("one instance does all the work");
      return ProcessingStage.COMPLETE;
    }
    if (groupPrefix == GROUPS_SPAN) {
      return ProcessingStage.WITH_MERGEABLE_STATE;
    }
    if (select.clauses().ending().isEmpty()) {
      why.check(UNORDERED, true);
      return ProcessingStage.COMPLETE;
    }
    why.about(why.explaining() ? String.join(" and ", select.clauses().ending()) : "");
    why.check(UNORDERED, false);
    return ProcessingStage.AFTER_AGGREGATION;
  }

  /** The key prefix under which no group spans secondary queries; 0 if any cut will do. */
  private static int groupPrefix(Clauses clauses, YtTable table, int joinPrefix, Reasons why) {
    if (!permits(OPTIMIZE_STAGE, true, why) || !permits(EXTREMES, false, why)) {
      return GROUPS_SPAN;
    }
    if (!clauses.needsAllRows().isEmpty()) {
      why.about(clauses.needsAllRows()).check(DIVISIBLE, false);
      return GROUPS_SPAN;
    }
    int prefix = joinPrefix;
    for (int place = 0; place < clauses.groupings().size(); place++) {
      Grouping grouping = clauses.groupings().get(place);
      int used = grouping.keyColumns();
      boolean passes =
          usesKey(grouping, clauses, table, why)
              && (prefix > 0 || permits(SWITCH_TO_SORTED_POOL, true, why))
              && (prefix <= used || permits(KEY_TRUNCATING, true, why));
      if (!passes) {
        return GROUPS_SPAN;
      }
      prefix = prefix == 0 ? used : Math.min(prefix, used);
    }
    return prefix;
  }

  private static boolean usesKey(Grouping grouping, Clauses clauses, YtTable table, Reasons why) {
    if (clauses.sortKey().isEmpty()) {
      return why.about(grouping.clause(), table.name())
          .check(table.isSingle() ? SORTED : SINGLE, false);
    }
    return why.about(grouping.clause(), clauses.sortKey()).check(ON_KEY, grouping.keyColumns() > 0);
  }

  /** Whether a flag has the value needed. It is only worth a word if it does not. */
  private static boolean permits(Setting.Flag flag, boolean needed, Reasons why) {
    boolean permitted = why.traced(why.get(flag) == needed);
    if (!permitted) {
      why.cite(flag);
    }
    return permitted;
  }
}
