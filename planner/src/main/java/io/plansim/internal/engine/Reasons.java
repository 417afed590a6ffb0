package io.plansim.internal.engine;

import io.plansim.internal.input.Position;
import io.plansim.internal.input.Warning;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.plan.Caveat;
import io.plansim.internal.plan.Certainty;
import io.plansim.internal.plan.Comparison;
import io.plansim.internal.plan.Condition;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.plan.Finding;
import io.plansim.internal.plan.Refusal;
import io.plansim.internal.settings.Affects;
import io.plansim.internal.settings.Doubt;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.settings.SettingReader;
import io.plansim.internal.settings.SettingValue;
import io.plansim.internal.settings.Settings;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a rule talks to. It reads settings here, makes here every test that a size or a setting can
 * turn, and reports its facts here. On a silent run that only feeds the trace and allocates
 * nothing; on an explaining run the same calls also draft the plan. Between the two, a run for the
 * cost drafts the steps with their work, and no words.
 *
 * <pre>{@code
 * why.deciding(JOIN, join.name(), join.position());
 * why.trying("hash").about(smaller.name());
 * String strategy = why.holds(FITS_IN_MEMORY, smaller.bytes()) ? "hash" : "merge";
 * why.chose(strategy);
 * why.fact(JOINS, strategy);
 * if (why.costing()) {
 *   why.step("Join", join.name()).strategy(strategy).work(...);
 * }
 * }</pre>
 *
 * <p>Sweeps take equal traces at two points as proof that nothing changes between them. So each
 * entry must be monotone in every setting and table size, given the entries before it.
 */
public final class Reasons implements SettingReader {
  final Knobs knobs;
  final FactSheet facts = new FactSheet();
  long wanted = -1;

  @Nullable PlanDraft draft;
  @Nullable StepGraph steps;
  @Nullable Refusal refusal;
  boolean rejected;
  private long trace;

  /**
   * The latest yes-or-no outcomes as bits, under a leading 1. They join the trace when it is full.
   */
  private long outcomes = 1;

  private @Nullable Object scratch;

  Reasons(Settings settings) {
    knobs = new Knobs(settings);
  }

  void start(Settings settings, @Nullable PlanDraft newDraft, @Nullable StepGraph newSteps) {
    steps = newSteps;
    knobs.use(settings);
    draft = newDraft;
    trace = 0;
    outcomes = 1;
    refusal = null;
    rejected = false;
    facts.clear();
    knobs.startRun();
  }

  long trace() {
    return Trace.add(trace, outcomes);
  }

  /** Whether steps and their work are wanted, as they are on every explaining run. */
  public boolean costing() {
    return steps != null;
  }

  /** Whether text is wanted. Build it only under this test. */
  public boolean explaining() {
    return draft != null;
  }

  /** Working space of the engine's own that is kept from run to run, to spare allocation. */
  public <T> T scratch(Class<T> type, Supplier<T> create) {
    if (!type.isInstance(scratch)) {
      scratch = create.get();
    }
    return type.cast(Objects.requireNonNull(scratch));
  }

  // Settings

  /** Goes on under other values, such as those of the next statement. */
  public void use(Settings settings) {
    knobs.use(settings);
  }

  @Override
  public long code(Setting setting) {
    consult(setting);
    return knobs.code(setting);
  }

  @Override
  public boolean isSet(Setting setting) {
    consult(setting);
    return knobs.isSet(setting);
  }

  /** Whether its value is the user's or a what-if's, and not its default. */
  public boolean isGiven(Setting setting) {
    consult(setting);
    return knobs.isGiven(setting);
  }

  /** For explaining runs: it may allocate. */
  @Override
  public SettingValue value(Setting setting) {
    consult(setting);
    return knobs.value(setting);
  }

  /** The value times its unit: bytes for a setting in MB. */
  public long bytes(Setting.Whole setting) {
    return Saturating.multiply(Math.max(0, code(setting)), setting.unitSize());
  }

  private void consult(Setting setting) {
    if (draft != null) {
      draft.consulted[setting.index()] = true;
      draft.consulted[knobs.sourceIndex(setting)] = true;
    }
  }

  // Tests

  /** Tests a value against the comparison's whole-number setting, multiplied out by its unit. */
  public boolean holds(Comparison comparison, long measured) {
    Setting.Whole setting = (Setting.Whole) Objects.requireNonNull(comparison.setting());
    return holds(comparison, measured, bytes(setting));
  }

  public boolean holds(Comparison comparison, long measured, long bound) {
    boolean held = comparison.relation().test(measured, bound);
    if (knobs.isWatching() && comparison.setting() instanceof Setting.Whole setting) {
      knobs.solve(knobs.source(setting), comparison.relation(), measured, bound);
    }
    if (draft != null) {
      record(draft, comparison, (double) measured, (double) bound, held);
    }
    return traced(held);
  }

  /** The same where the engine compares in floating point. */
  public boolean holdsAsDouble(Comparison comparison, double measured, double bound) {
    boolean held = comparison.relation().test(measured, bound);
    if (draft != null) {
      record(draft, comparison, measured, bound, held);
    }
    return traced(held);
  }

  private void record(
      PlanDraft plan, Comparison comparison, double measured, double bound, boolean held) {
    Setting setting = comparison.setting();
    SettingValue value = setting == null ? null : value(setting);
    String label = plan.fill(comparison.label());
    String boundLabel = plan.fill(comparison.boundLabel());
    plan.add(new Finding.Compared(comparison, label, measured, boundLabel, bound, held, value, ""));
  }

  /** Passes a yes-or-no test through, and keeps it as a reason. */
  public boolean check(Condition condition, boolean held) {
    if (draft != null) {
      record(draft, condition, held);
    }
    return traced(held);
  }

  private static void record(PlanDraft plan, Condition condition, boolean held) {
    String text = plan.fill(held ? condition.whenTrue() : condition.whenFalse());
    plan.add(new Finding.Checked(condition, text, held, held ? "" : plan.fill(condition.cure())));
  }

  /** Reads a flag, and keeps its value as a reason. */
  public boolean on(Setting.Flag flag) {
    cite(flag);
    return traced(get(flag));
  }

  /** Keeps a setting's value as a reason, as when a choice or a limit of 0 rules an option out. */
  public void cite(Setting setting) {
    if (draft != null) {
      draft.add(new Finding.Switched(value(setting)));
    }
  }

  /** Traces a branch that needs no words. */
  public boolean traced(boolean outcome) {
    outcomes = outcomes << 1 | (outcome ? 1 : 0);
    if (outcomes < 0) {
      trace = trace();
      outcomes = 1;
    }
    return outcome;
  }

  /** Traces a rounded quotient that later tests depend on, or the trace of the sizing stage. */
  public long traced(long outcome) {
    trace = Trace.add(trace, outcome);
    return outcome;
  }

  /** Traces a quotient or a branch that feeds only this fact, if a sweep is following that. */
  public long tracedFor(Fact fact, long outcome) {
    return wants(fact) ? traced(outcome) : outcome;
  }

  // Facts

  /** Whether anybody will look at a fact. A rule may skip one that is costly to work out. */
  public boolean wants(Fact fact) {
    return draft != null || (wanted >>> fact.index() & 1) != 0;
  }

  /** Sets a single fact, or adds to a list. */
  public void fact(Fact fact, String value) {
    report(fact, value, 0);
  }

  public void fact(Fact fact, long value) {
    report(fact, FactSheet.WHOLE, value);
  }

  public void fact(Fact fact, boolean value) {
    report(fact, value, value ? 1 : 0);
  }

  public void ratioFact(Fact fact, double value) {
    report(fact, FactSheet.RATIO, Double.doubleToLongBits(value));
  }

  /** Makes a list present even if nothing is added to it. */
  public void present(Fact fact) {
    report(fact, FactSheet.NOTHING, -1);
  }

  private void report(Fact fact, Object value, long number) {
    if (wants(fact)) {
      facts.add(fact, value, number);
    }
  }

  /**
   * The engine would reject or fail the query; the rule should return. Only the first rejection
   * counts. A decision that is open ends with the code as its choice. A silent run ignores the
   * message, so it may be empty there.
   */
  public void reject(String code, String message, @Nullable Position position) {
    if (!rejected) {
      rejected = true;
      fact(Fact.ERROR, code);
      refusal = draft == null ? null : new Refusal(code, message, position);
    }
  }

  public boolean isRejected() {
    return rejected;
  }

  // Decisions: on a silent run these do nothing.

  /**
   * Opens a decision; they may nest.
   *
   * @param subject the part of the query, the same at all sizes and settings where possible
   */
  public Reasons deciding(DecisionKind kind, String subject, @Nullable Position position) {
    if (draft != null) {
      draft.open.push(new DecisionDraft(kind, subject, position));
    }
    return about(subject);
  }

  /**
   * The tests from here on belong to this alternative. If it loses, its last test is shown as the
   * cause, so try it anew under the same name for each side that can fail on its own.
   */
  public Reasons trying(String alternative) {
    if (draft != null) {
      draft.open.element().trying(alternative);
    }
    return this;
  }

  /** Drops the alternatives tried so far, as when the engine waits and then tries them again. */
  public void startOver() {
    if (draft != null) {
      draft.open.element().forgetAttempts();
    }
  }

  /** Names what {@code {0}} stands for in the tests that follow. */
  public Reasons about(String subject) {
    return about(subject, "");
  }

  /** Names what {@code {0}} and {@code {1}} stand for in the tests that follow. */
  public Reasons about(String first, String second) {
    if (draft != null) {
      draft.firstSubject = first;
      draft.secondSubject = second;
    }
    return this;
  }

  /** Says how the value in the last comparison comes about: "3.3 × 954M + 28 × 25M rows". */
  public void detail(String how) {
    if (draft != null && !draft.open.isEmpty()) {
      draft.open.element().detailLast(how);
    }
  }

  public void remark(String text) {
    if (draft != null) {
      draft.add(new Finding.Remark(text, null));
    }
  }

  /** A remark on what a setting did. */
  public void remark(String text, Setting setting) {
    if (draft != null) {
      draft.add(new Finding.Remark(text, value(setting)));
    }
  }

  /** The open decision rests on an estimate. */
  public void estimated(String reason) {
    caveat(Certainty.ESTIMATED, reason);
  }

  /** The open decision rests on an unconfirmed rule or a missing statistic; say which. */
  public void assumed(String reason) {
    caveat(Certainty.ASSUMED, reason);
  }

  private void caveat(Certainty certainty, String reason) {
    if (draft != null && !draft.open.isEmpty()) {
      draft.open.element().caveats.add(new Caveat(certainty, reason));
    }
  }

  /** Closes the open decision. The last alternative tried under this name is its winner. */
  public void chose(String choice) {
    if (draft != null) {
      draft.close(choice);
    }
  }

  /** Words what a fact says of the decision just closed, where its bare value would say little. */
  public void told(Fact fact, String table, String words) {
    if (draft != null) {
      draft.tell(fact, new Decision.Told(table, words));
    }
  }

  /** Closes a decision on a count. */
  public void chose(long count) {
    if (draft != null) {
      draft.close(Long.toString(count));
    }
  }

  /** Closes the open decision and leaves no word of it. */
  public void abandon() {
    if (draft != null) {
      draft.open.pop();
    }
  }

  /** Like {@code Session.warn}, it may imply a doubt, which reaches these parts or else all. */
  public void warn(Warning warning, Affects... reach) {
    if (draft != null) {
      draft.warnings.add(warning);
      Doubt.impliedBy(warning, reach).ifPresent(draft.doubts::add);
    }
  }

  /** The model does not understand something that can change these parts, or else any. */
  public void doubt(String reason, Affects... reach) {
    if (draft != null) {
      draft.doubts.add(Doubt.of(reason, reach));
    }
  }

  /** The most steps that the engine runs at once. */
  public void limitParallelSteps(Setting.Whole limit) {
    if (steps != null) {
      steps.parallelSteps = get(limit);
    }
  }

  /** Makes the decisions closed since the last step belong to the plan as a whole. */
  public void keepAsOverall() {
    if (draft != null) {
      draft.overall.addAll(draft.takeDecisions());
    }
  }

  /** Hands over the decisions closed since the last step, to be given to some step later. */
  public List<Decision> takeDecisions() {
    return draft == null ? List.of() : draft.takeDecisions();
  }

  /**
   * Adds a step that takes the decisions closed since the last one. Only under {@link #costing}.
   */
  public StepDraft step(String operation, String title) {
    StepDraft step =
        new StepDraft(explaining()).operation(operation).title(title).decided(takeDecisions());
    return Objects.requireNonNull(steps, "a silent run has no steps").add(step);
  }
}
