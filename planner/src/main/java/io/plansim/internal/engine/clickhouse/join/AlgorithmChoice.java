package io.plansim.internal.engine.clickhouse.join;

import static io.plansim.internal.engine.clickhouse.settings.JoinSettings.JOIN_ALGORITHM;
import static io.plansim.internal.engine.clickhouse.settings.JoinSettings.PARALLEL_HASH_JOIN_THRESHOLD;
import static io.plansim.internal.engine.clickhouse.settings.JoinSettings.RUNTIME_FILTERS;
import static io.plansim.internal.plan.Measure.COUNT;
import static io.plansim.internal.plan.Relation.AT_LEAST;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.clickhouse.order.BelievedCount;
import io.plansim.internal.engine.clickhouse.order.JoinGroup;
import io.plansim.internal.engine.clickhouse.order.Planned;
import io.plansim.internal.engine.clickhouse.settings.JoinAlgorithm;
import io.plansim.internal.engine.clickhouse.step.Memory;
import io.plansim.internal.plan.Comparison;
import io.plansim.internal.plan.Condition;
import io.plansim.internal.sql.syntax.JoinForm.Strictness;
import org.jspecify.annotations.Nullable;

/** Which algorithm runs a join: the first entry of {@code join_algorithm} that accepts it. */
final class AlgorithmChoice {
  private static final Condition HASH_IS_LISTED =
      Condition.of(
          "{0} has no plain equality to hash or merge by",
          "{0} has no plain equality, and join_algorithm lacks hash");
  private static final Condition KEEPS_NO_UNMATCHED =
      Condition.of("an inner join can filter all pairs", "a {1} join needs an equality");
  private static final Condition TESTS_IN_TABLE =
      Condition.of(
          "a hash join is listed",
          "only a hash join can test more than equalities in a {1} join, and join_algorithm lists"
              + " none");
  private static final Condition NOT_DISPLACED =
      Condition.of(
          "no runtime filter applies",
          "enable_join_runtime_filters leaves only the hash joins in the list");
  private static final Condition ACCEPTS =
      Condition.of("it is the first entry to accept the join", "it cannot run a {1} join");
  private static final Condition LOOKS_UP_BY_KEY =
      Condition.of(
          "each row is looked up by the dictionary's key",
          "only an inner or left join on the dictionary's key alone is a look-up");
  private static final Condition READS_A_TABLE =
      Condition.of("it builds from a table", "a dictionary is not hashed in parallel");
  private static final Condition ONLY_KEYS =
      Condition.of("ON has only keys", "it cannot test one side's columns in ON");
  private static final Condition HASH_CANNOT_SPILL =
      Condition.of(
          "a hash join has no spill threshold", "a hash join spills by itself, at its threshold");
  private static final Condition BUILD_IS_KNOWN =
      Condition.of("the rows to build are known", "the rows to build are unknown");
  private static final Comparison BUILD_IS_LARGE =
      Comparison.of(COUNT, "rows to build", AT_LEAST, PARALLEL_HASH_JOIN_THRESHOLD);

  private AlgorithmChoice() {}

  /** Null if none accepts the join. A join of all pairs is a {@code HASH} with no keys. */
  static @Nullable JoinAlgorithm choose(JoinShape shape, JoinInput build, Reasons why) {
    long list = why.traced(why.code(JOIN_ALGORITHM));
    why.about("ON", shape.label());
    boolean hash = JoinAlgorithm.HASH.isIn(list) || JoinAlgorithm.DEFAULT.isIn(list);
    boolean possible =
        switch (shape.keys()) {
          case PRODUCT, EQUALITIES -> true;
          case CONSTANT -> why.check(HASH_IS_LISTED, hash);
          case NO_EQUALITY ->
              why.check(KEEPS_NO_UNMATCHED, shape.isPlainInner())
                  && why.check(HASH_IS_LISTED, hash);
          case ALTERNATIVES -> why.check(HASH_IS_LISTED, hash || JoinAlgorithm.AUTO.isIn(list));
          case EQUALITIES_AND_MORE -> why.check(TESTS_IN_TABLE, hash || listsFilterable(list));
        };
    if (!possible) {
      return null;
    }
    return shape.keys() == JoinShape.Keys.EQUALITIES
            || shape.keys() == JoinShape.Keys.EQUALITIES_AND_MORE
        ? firstAccepting(list, shape, build, why)
        : JoinAlgorithm.HASH;
  }

  private static boolean listsFilterable(long list) {
    return JoinAlgorithm.HASH.isIn(list)
        || JoinAlgorithm.PARALLEL_HASH.isIn(list)
        || JoinAlgorithm.GRACE_HASH.isIn(list);
  }

  private static @Nullable JoinAlgorithm firstAccepting(
      long list, JoinShape shape, JoinInput build, Reasons why) {
    boolean filtered =
        shape.takesRuntimeFilter() && listsFilterable(list) && why.traced(why.get(RUNTIME_FILTERS));
    for (long rest = list; rest != 0; rest = JoinAlgorithm.rest(rest)) {
      JoinAlgorithm entry = JoinAlgorithm.first(rest);
      if ((entry == JoinAlgorithm.DIRECT || entry == JoinAlgorithm.DEFAULT)
          && shape.lookup() != JoinShape.Lookup.NONE
          && why.trying(JoinAlgorithm.DIRECT.toString())
              .check(LOOKS_UP_BY_KEY, shape.suitsDirect())) {
        return JoinAlgorithm.DIRECT;
      }
      if (entry == JoinAlgorithm.DIRECT) {
        continue;
      }
      if (filtered && !entry.takesRuntimeFilters()) {
        why.trying(entry.toString()).check(NOT_DISPLACED, false);
        continue;
      }
      JoinAlgorithm chosen = resultOf(entry, list, shape, build, why);
      if (chosen != null) {
        return chosen;
      }
    }
    return null;
  }

  private static @Nullable JoinAlgorithm resultOf(
      JoinAlgorithm entry, long list, JoinShape shape, JoinInput build, Reasons why) {
    return switch (entry) {
      case GRACE_HASH -> accepts(entry, shape.strictness() != Strictness.ASOF, why) ? entry : null;
      case PARTIAL_MERGE -> accepts(entry, shape.suitsPartialMerge(), why) ? entry : null;
      case PREFER_PARTIAL_MERGE ->
          accepts(JoinAlgorithm.PARTIAL_MERGE, shape.suitsPartialMerge(), why)
              ? JoinAlgorithm.PARTIAL_MERGE
              : hashJoin(list, shape, build, why);
      case FULL_SORTING_MERGE ->
          accepts(entry, shape.suitsFullSortingMerge(), why)
                  && why.check(ONLY_KEYS, !shape.hasOneSidedTerm())
              ? entry
              : null;
      case AUTO -> auto(list, shape, why);
      default -> hashJoin(list, shape, build, why);
    };
  }

  private static boolean accepts(JoinAlgorithm entry, boolean suits, Reasons why) {
    why.trying(entry.toString()).cite(JOIN_ALGORITHM);
    return why.check(ACCEPTS, suits);
  }

  private static JoinAlgorithm auto(long list, JoinShape shape, Reasons why) {
    why.trying(JoinAlgorithm.AUTO.toString());
    if (!why.check(HASH_CANNOT_SPILL, !Memory.JOIN.hasThreshold(why))
        && shape.strictness() != Strictness.ASOF) {
      return JoinAlgorithm.PARALLEL_HASH.isIn(list)
          ? JoinAlgorithm.PARALLEL_HASH
          : JoinAlgorithm.HASH;
    }
    return why.check(ACCEPTS, shape.suitsPartialMerge()) ? JoinAlgorithm.AUTO : JoinAlgorithm.HASH;
  }

  /** Whichever hash entry comes first, the whole list picks between the two. */
  private static JoinAlgorithm hashJoin(long list, JoinShape shape, JoinInput build, Reasons why) {
    why.trying(JoinAlgorithm.PARALLEL_HASH.toString());
    if (shape.lookup() != JoinShape.Lookup.NONE) {
      why.check(READS_A_TABLE, false);
      return JoinAlgorithm.HASH;
    }
    boolean listed = JoinAlgorithm.PARALLEL_HASH.isIn(list);
    if (!listed || !JoinAlgorithm.HASH.isIn(list)) {
      why.cite(JOIN_ALGORITHM);
      return listed ? JoinAlgorithm.PARALLEL_HASH : JoinAlgorithm.HASH;
    }
    BelievedCount rows = build.belief();
    boolean parallel =
        !why.check(BUILD_IS_KNOWN, rows.isKnown()) || why.holds(BUILD_IS_LARGE, rows.rows());
    if (why.explaining()) {
      noteDoubt(build, parallel, why);
    }
    return parallel ? JoinAlgorithm.PARALLEL_HASH : JoinAlgorithm.HASH;
  }

  private static void noteDoubt(JoinInput build, boolean parallel, Reasons why) {
    long threshold = why.get(PARALLEL_HASH_JOIN_THRESHOLD);
    BelievedCount rows = build.belief();
    BelievedCount unmerged = build.unmerged().get();
    if (!rows.doubt().isEmpty()) {
      why.assumed(rows.doubt());
    }
    if (parallel != (!unmerged.isKnown() || unmerged.rows() >= threshold)) {
      why.assumed(Planned.STATISTICS_ASSUMED);
    }
    if (rows.isKnown() && rows.isNear(threshold)) {
      why.estimated(JoinGroup.CLOSE_CALL);
    }
  }
}
