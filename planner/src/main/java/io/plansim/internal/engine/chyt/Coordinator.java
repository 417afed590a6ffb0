package io.plansim.internal.engine.chyt;

import static io.plansim.internal.engine.chyt.settings.ChytFacts.COLUMNS;
import static io.plansim.internal.engine.chyt.settings.ChytFacts.DISTRIBUTED_INSERT;
import static io.plansim.internal.engine.chyt.settings.ChytFacts.INPUT_STREAMS;
import static io.plansim.internal.engine.chyt.settings.ChytFacts.JOINS;
import static io.plansim.internal.engine.chyt.settings.ChytFacts.KEY_PREFIX;
import static io.plansim.internal.engine.chyt.settings.ChytFacts.RIGHT_FILTERED;
import static io.plansim.internal.engine.chyt.settings.ChytFacts.SECONDARY_QUERIES;
import static io.plansim.internal.engine.chyt.settings.ChytFacts.STAGE;
import static io.plansim.internal.engine.chyt.settings.ChytFacts.TOTAL_SECONDARY_QUERIES;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.engine.chyt.input.TableRead;
import io.plansim.internal.engine.chyt.input.Weight;
import io.plansim.internal.engine.chyt.join.JoinMode;
import io.plansim.internal.engine.chyt.join.JoinRule;
import io.plansim.internal.engine.chyt.select.FirstJoin;
import io.plansim.internal.engine.chyt.select.RowSource;
import io.plansim.internal.engine.chyt.select.RowSource.Operand;
import io.plansim.internal.engine.chyt.select.RowSource.Select;
import io.plansim.internal.engine.chyt.settings.ProcessingStage;
import io.plansim.internal.engine.chyt.spread.InsertRule;
import io.plansim.internal.engine.chyt.spread.Spread;
import io.plansim.internal.engine.chyt.spread.SpreadRule;
import io.plansim.internal.engine.chyt.spread.StageRule;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.plan.Decision;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pass of the rules over a query, from the outermost SELECT inwards.
 *
 * <p>A relation is evaluated at a <em>depth</em>, which is 0 on the coordinator and one more in
 * each secondary query, and in as many <em>copies</em> as there are queries that contain it.
 * Methods return the step that gives its rows: null on a silent run, and for constants.
 */
final class Coordinator {
  private final PreparedScript script;
  private final Weight[] weights;
  private final Reasons why;
  private final Spread spread = new Spread();
  private @Nullable QuerySteps steps;

  private long secondaryQueries;
  private boolean insertDecided;
  private boolean insertDistributed;
  private long writers;

  Coordinator(PreparedScript script, Weight[] weights, Reasons why) {
    this.script = script;
    this.weights = weights;
    this.why = why;
  }

  /** Keeps a thread's run for as long as it decides the same sized query. */
  static final class Holder {
    private @Nullable Coordinator last;

    @SuppressWarnings("ReferenceEquality") // Each sizing has an array of its own.
    Coordinator of(PreparedScript script, Weight[] weights, Reasons why) {
      Coordinator run =
          last == null || last.weights != weights ? new Coordinator(script, weights, why) : last;
      last = run;
      return run;
    }
  }

  void decide(@Nullable QuerySteps drafted) {
    steps = drafted;
    secondaryQueries = 0;
    insertDecided = false;
    insertDistributed = false;
    writers = 1;
    StepDraft result = evaluate(script.root, 0, 1);
    if (why.isRejected()) {
      return;
    }
    InsertRule insert = script.insert;
    if (insert != null && !insertDecided) {
      why.use(script.settings);
      decideInsert(insert, ProcessingStage.FETCH_COLUMNS);
    }
    if (insert != null && steps != null) {
      steps.insert(insert, insertDistributed, script.root, result, writers);
    }
    why.fact(DISTRIBUTED_INSERT, insertDistributed);
    why.fact(TOTAL_SECONDARY_QUERIES, secondaryQueries);
    if (why.wants(COLUMNS)) {
      for (int place = 0; place < script.concatenatedColumns.size(); place++) {
        why.fact(COLUMNS, script.concatenatedColumns.get(place));
      }
    }
  }

  private @Nullable StepDraft evaluate(RowSource relation, int depth, long copies) {
    if (why.isRejected()) {
      return null;
    }
    if (relation instanceof Select select) {
      why.use(select.settings());
      return select.leftmost() instanceof RowSource.Stored table
          ? fromTable(select, table, depth, copies)
          : fromSubquery(select, depth, copies);
    }
    if (relation instanceof RowSource.Stored table) {
      return fetch(table.read(), depth, copies) && steps != null
          ? steps.read(table, spread, copies)
          : null;
    }
    return relation instanceof RowSource.Combined combined
        ? combine(combined, depth, copies)
        : null;
  }

  private @Nullable StepDraft combine(RowSource.Combined combined, int depth, long copies) {
    StepDraft step = steps == null ? null : steps.combine(combined, copies);
    for (int place = 0; place < combined.branches().size(); place++) {
      RowSource branch = combined.branches().get(place);
      StepDraft input = evaluate(branch, depth, copies);
      if (steps != null) {
        steps.feed(step, input, branch, copies);
      }
    }
    return step;
  }

  /** Such a SELECT runs where it was received, its joins included. */
  private @Nullable StepDraft fromSubquery(Select select, int depth, long copies) {
    StepDraft input = evaluate(select.leftmost(), depth, copies);
    StepDraft step =
        steps == null || why.isRejected() ? null : steps.inPlace(select, input, copies);
    evaluateInPlace(select, step, depth, copies);
    return step;
  }

  private @Nullable StepDraft fromTable(
      Select select, RowSource.Stored table, int depth, long copies) {
    FirstJoin join = select.join();
    JoinMode mode = join == null ? null : JoinRule.choose(join, depth, why);
    if (why.isRejected()) {
      return null;
    }
    if (mode != null && isLead(select)) {
      why.fact(JOINS, mode.toString());
    }
    return mode == JoinMode.LOCAL
        ? joinLocally(select, table, depth, copies)
        : distribute(select, table, mode, depth, copies);
  }

  private @Nullable StepDraft joinLocally(
      Select select, RowSource.Stored table, int depth, long copies) {
    List<Decision> ofJoin = why.takeDecisions();
    if (!fetch(table.read(), depth, copies)) {
      return null;
    }
    StepDraft step =
        steps == null
            ? null
            : steps.inPlace(select, steps.read(table, spread, copies), copies).decided(ofJoin);
    report(select, false);
    evaluateInPlace(select, step, depth, copies);
    return step;
  }

  private @Nullable StepDraft distribute(
      Select select, RowSource.Stored table, @Nullable JoinMode mode, int depth, long copies) {
    FirstJoin join = select.join();
    TableRead read = table.read();
    int joinPrefix = join == null ? 0 : JoinRule.keyPrefix(join, why);
    long instances = SpreadRule.instances(join != null, depth, why);
    StageRule.choose(select, read.table, joinPrefix, instances, spread, why);
    TableRead joined = join == null ? null : join.right();
    if (!count(read, joined, join != null, depth, copies)) {
      return null;
    }
    StepDraft remote = steps == null ? null : steps.distributed(select, read, mode, spread, copies);
    report(select, joined == null && joinPrefix > 0);
    // A secondary query that writes runs to its end, whatever the stage.
    ProcessingStage stage =
        isLead(select) && insertDistributed ? ProcessingStage.COMPLETE : spread.stage;
    StepDraft last =
        steps == null || remote == null ? null : steps.merge(select, remote, stage, spread, copies);

    long queries = Saturating.multiply(copies, spread.queries);
    for (int place = joined == null ? 0 : 1; place < select.operands().size(); place++) {
      Operand operand = select.operands().get(place);
      boolean onCoordinator =
          operand.role() == RowSource.Role.IN_HAVING
              && stage == ProcessingStage.WITH_MERGEABLE_STATE;
      boolean once = onCoordinator || operand.global() || operand.role() == RowSource.Role.SCALAR;
      why.use(select.settings());
      StepDraft input =
          once
              ? evaluate(operand.relation(), depth, copies)
              : evaluate(operand.relation(), depth + 1, queries);
      if (steps != null) {
        steps.deliver(
            onCoordinator ? last : remote,
            input,
            operand,
            once && !onCoordinator,
            onCoordinator ? copies : queries);
      }
    }
    return last;
  }

  private void evaluateInPlace(Select select, @Nullable StepDraft step, int depth, long copies) {
    for (int place = 0; place < select.operands().size(); place++) {
      Operand operand = select.operands().get(place);
      why.use(select.settings());
      StepDraft input = evaluate(operand.relation(), depth, copies);
      if (steps != null) {
        steps.deliver(step, input, operand, false, copies);
      }
    }
  }

  /** Spreads a read that only fetches columns; false if the query is rejected. */
  private boolean fetch(TableRead read, int depth, long copies) {
    spread.stage = ProcessingStage.FETCH_COLUMNS;
    spread.keyPrefix = 0;
    return count(read, null, false, depth, copies);
  }

  private boolean count(
      TableRead read, @Nullable TableRead joined, boolean distributedJoin, int depth, long copies) {
    spread.weight = weights[joined == null ? read.index : joined.index];
    if (!SpreadRule.count(read, joined, distributedJoin, depth, spread, why)) {
      return false;
    }
    long queries = why.tracedFor(TOTAL_SECONDARY_QUERIES, spread.queries);
    secondaryQueries = Saturating.add(secondaryQueries, Saturating.multiply(copies, queries));
    return true;
  }

  private void report(Select select, boolean rightFiltered) {
    if (!isLead(select)) {
      return;
    }
    why.fact(STAGE, spread.stage.toString());
    why.fact(KEY_PREFIX, spread.keyPrefix);
    why.fact(RIGHT_FILTERED, rightFiltered);
    why.fact(SECONDARY_QUERIES, why.tracedFor(SECONDARY_QUERIES, spread.queries));
    why.fact(INPUT_STREAMS, why.tracedFor(INPUT_STREAMS, spread.streams));
    if (script.insert != null) {
      decideInsert(script.insert, spread.stage);
      writers = insertDistributed ? spread.queries : 1;
    }
  }

  private void decideInsert(InsertRule insert, ProcessingStage stage) {
    insertDecided = true;
    insertDistributed = insert.distributes(stage, why);
    if (steps != null) {
      steps.keepInsertDecision();
    }
  }

  /** By identity: two uses of one WITH query are equal, and comparing them would walk both. */
  @SuppressWarnings("ReferenceEquality")
  private boolean isLead(Select select) {
    return select == script.lead;
  }
}
