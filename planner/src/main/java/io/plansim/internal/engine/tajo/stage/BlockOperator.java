package io.plansim.internal.engine.tajo.stage;

import io.plansim.internal.input.Position;
import java.util.EnumSet;
import java.util.Set;

/**
 * An operator above a block's source that bears on a decision. Filters and select lists do not.
 *
 * @param subject what decisions call it
 * @param hasKeys whether it groups or partitions by anything
 * @param input what it reads, over all tasks
 * @param output what the whole operation gives, once all its phases have run
 */
public record BlockOperator(
    Kind kind,
    String subject,
    Position position,
    boolean hasKeys,
    MeasuredRows input,
    MeasuredRows output) {
  /** Each phase of an operation that spans stages is an operator of its own. */
  public enum Kind {
    PARTIAL_GROUP("partial group"),
    FINAL_GROUP("final group"),
    /** The first phase of an aggregation with a DISTINCT call, of three. */
    DISTINCT_FIRST("distinct values"),
    DISTINCT_SECOND("merge distinct values"),
    /** The first phase of two. */
    DISTINCT_PARTIAL("distinct values"),
    DISTINCT_FINAL("final group"),
    LOCAL_SORT("sort"),
    /** It only merges files that are sorted already. */
    MERGE_SORTED("merge sorted runs"),
    WINDOW("window"),
    LIMIT("limit"),
    WRITE("write"),
    PARTITIONED_WRITE("write partitions of");

    public static final Set<Kind> PLAIN_GROUPS = EnumSet.of(PARTIAL_GROUP, FINAL_GROUP);
    public static final Set<Kind> DISTINCT_GROUPS = EnumSet.range(DISTINCT_FIRST, DISTINCT_FINAL);

    final String phrase;

    Kind(String phrase) {
      this.phrase = phrase;
    }
  }
}
