package io.plansim.internal.engine;

import io.plansim.internal.cost.Work;
import io.plansim.internal.input.Position;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@link Step} that rules may still add to, as when they fuse more work into it. */
public final class StepDraft {
  final Set<StepDraft> inputs = new LinkedHashSet<>();
  final Set<StepDraft> waitsFor = new LinkedHashSet<>();
  private final List<String> details = new ArrayList<>();
  private final Set<String> tables = new LinkedHashSet<>();
  private final Map<String, String> spec = new LinkedHashMap<>();
  private final List<Decision> decisions = new ArrayList<>();
  private String operation;
  private String title;
  private String strategy = "";
  private @Nullable Position position;
  private long rows;
  private long bytes;
  private Work work = Work.NONE;
  private boolean spills;

  StepDraft(String operation, String title) {
    this.operation = operation;
    this.title = title;
  }

  public StepDraft operation(String name) {
    operation = name;
    return this;
  }

  public String title() {
    return title;
  }

  public StepDraft title(String text) {
    title = text;
    return this;
  }

  public StepDraft strategy(String name) {
    strategy = name;
    return this;
  }

  public StepDraft detail(String phrase) {
    details.add(phrase);
    return this;
  }

  public StepDraft at(@Nullable Position place) {
    position = place;
    return this;
  }

  public StepDraft reads(String table) {
    tables.add(table);
    return this;
  }

  public StepDraft reads(StepDraft input) {
    inputs.add(input);
    return this;
  }

  public StepDraft waitsFor(StepDraft earlier) {
    waitsFor.add(earlier);
    return this;
  }

  public StepDraft output(long rowCount, long byteCount) {
    rows = rowCount;
    bytes = byteCount;
    return this;
  }

  public Work work() {
    return work;
  }

  public StepDraft work(Work total) {
    work = total;
    return this;
  }

  /** It writes to disk what does not fit in memory. */
  public StepDraft spills() {
    spills = true;
    return this;
  }

  public StepDraft spec(String option, String value) {
    spec.put(option, value);
    return this;
  }

  /** Adds decisions from {@link Reasons#takeDecisions}. */
  public StepDraft decided(Collection<Decision> more) {
    decisions.addAll(more);
    return this;
  }

  Step finish(Map<StepDraft, Integer> ids) {
    return new Step(
        Objects.requireNonNull(ids.get(this)),
        operation,
        title,
        strategy,
        List.copyOf(details),
        position,
        List.copyOf(tables),
        idsOf(inputs, ids),
        idsOf(waitsFor, ids),
        rows,
        bytes,
        work,
        spills,
        Collections.unmodifiableMap(spec),
        List.copyOf(decisions));
  }

  private List<Integer> idsOf(Set<StepDraft> steps, Map<StepDraft, Integer> ids) {
    Set<Integer> found = new LinkedHashSet<>();
    for (StepDraft step : steps) {
      if (!step.equals(this)) {
        found.add(ids.get(step));
      }
    }
    return List.copyOf(found);
  }
}
