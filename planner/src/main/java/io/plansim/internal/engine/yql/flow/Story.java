package io.plansim.internal.engine.yql.flow;

import io.plansim.internal.cost.Work;
import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.input.Position;
import io.plansim.internal.plan.Decision;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an explaining run has to say of one operation, until its step is drafted. */
public final class Story {
  private static final int MOST_HOSTED_ACTIONS = 6;
  private final List<String> actions = new ArrayList<>();
  private final Set<String> strategies = new LinkedHashSet<>();
  private final List<String> details = new ArrayList<>();
  private final List<Decision> decisions = new ArrayList<>();
  private final Map<String, String> spec = new LinkedHashMap<>();
  private final List<Operation> guests = new ArrayList<>();
  private List<Flow> awaited = List.of();
  private @Nullable Position position;
  private @Nullable StepDraft step;
  private double topKeyShare;
  private long keyValues = Long.MAX_VALUE;
  private Work extraWork = Work.NONE;
  private long shuffledBytes = -1;
  private Set<StepDraft> awaitedSteps = Set.of();

  /** Adds to its title, and takes the decisions that were closed since the last operation's. */
  public Story does(String action, @Nullable Position place, Reasons why) {
    actions.add(action);
    position = position == null || strategies.isEmpty() ? firstOf(place) : position;
    return decided(why);
  }

  private @Nullable Position firstOf(@Nullable Position place) {
    return place != null ? place : position;
  }

  public Story decided(Reasons why) {
    return decided(why.takeDecisions());
  }

  public Story decided(List<Decision> more) {
    decisions.addAll(more);
    return this;
  }

  public Story by(String strategy) {
    strategies.add(strategy);
    return this;
  }

  public Story detail(String phrase) {
    details.add(phrase);
    return this;
  }

  public Story spec(String option, String value) {
    spec.put(option, value);
    return this;
  }

  /** It shuffles these rows by these columns. With none, one reducer gets all. */
  public Story keyedBy(Estimate rows, int[] key) {
    topKeyShare = key.length == 0 ? 1 : rows.topShare(key);
    keyValues = rows.keyValues(key);
    return this;
  }

  /** It runs a join without a key. */
  public Story pairing(long leftRows, long rightRows) {
    extraWork = extraWork.pairing(leftRows, rightRows);
    return this;
  }

  /** For a MapReduce whose mapper changes the amount of data. */
  public Story shuffling(long bytes) {
    shuffledBytes = bytes;
    return this;
  }

  /** The planner builds the operation only once these are measured. */
  void plannedAfter(List<Flow> inputs) {
    awaited = inputs;
  }

  /** Moves all that was told so far to the story of another operation. */
  public void handOver(Story heir) {
    heir.actions.addAll(actions);
    heir.strategies.addAll(strategies);
    heir.details.addAll(details);
    heir.decisions.addAll(decisions);
    heir.spec.putAll(spec);
    heir.position = position;
    heir.extraWork = extraWork;
    extraWork = Work.NONE;
    heir.awaited = awaited;
    actions.clear();
    strategies.clear();
    details.clear();
    decisions.clear();
    spec.clear();
  }

  /** Tells of another operation's work too, which has moved into its jobs. */
  public void host(Operation guest) {
    Story other = guest.story();
    guests.add(guest);
    guests.addAll(other.guests);
    other.actions.stream().filter(action -> !actions.contains(action)).forEach(actions::add);
    other.details.stream().filter(detail -> !details.contains(detail)).forEach(details::add);
    strategies.addAll(other.strategies);
    decisions.addAll(other.decisions);
    spec.putAll(other.spec);
    position = position == null ? other.position : position;
    awaited = Stream.concat(awaited.stream(), other.awaited.stream()).distinct().toList();
  }

  /** Adds its step to the plan. */
  public StepDraft draft(OperationType type, Reasons why) {
    StepDraft drafted = why.step(type.toString(), title()).at(position).decided(decisions);
    drafted.strategy(String.join(" + ", strategies));
    details.forEach(drafted::detail);
    spec.forEach(drafted::spec);
    step = drafted;
    return drafted;
  }

  public String title() {
    int shown = guests.isEmpty() ? actions.size() : Math.min(actions.size(), MOST_HOSTED_ACTIONS);
    String title = String.join(", ", actions.subList(0, shown));
    return shown == actions.size() ? title : title + " and " + (actions.size() - shown) + " more";
  }

  /** What it does first, which stays the same however much is fused behind. */
  public String subject() {
    return actions.isEmpty() ? "" : actions.get(0);
  }

  public @Nullable Position position() {
    return position;
  }

  /** The step from which readers get its output; null until that is drafted. */
  public @Nullable StepDraft step() {
    return step;
  }

  /** The operations whose work has moved into it. */
  public List<Operation> guests() {
    return guests;
  }

  public List<Flow> awaited() {
    return awaited;
  }

  /** The steps that it has waited for, itself or through its inputs. */
  public Set<StepDraft> awaitedSteps() {
    return awaitedSteps;
  }

  public void follows(Set<StepDraft> steps) {
    awaitedSteps = Set.copyOf(steps);
  }

  public double topKeyShare() {
    return topKeyShare;
  }

  public long keyValues() {
    return keyValues;
  }

  /** The work that its sizes do not show. */
  public Work extraWork() {
    return extraWork;
  }

  public long shuffledBytes(long inputBytes) {
    return shuffledBytes < 0 ? inputBytes : shuffledBytes;
  }
}
