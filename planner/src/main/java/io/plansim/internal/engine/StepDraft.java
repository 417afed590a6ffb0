package io.plansim.internal.engine;

import io.plansim.internal.cost.Work;
import io.plansim.internal.input.Position;
import io.plansim.internal.plan.Arrangement;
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

/**
 * A {@link Step} that rules may still add to, as when they fuse more work into it. On a run for the
 * cost alone it keeps only its work and the steps that it needs, and drops what it is told besides.
 */
public final class StepDraft {
  private static final StepDraft[] NO_STEPS = {};

  /** What only an explanation shows. */
  private static final class Words {
    final List<String> details = new ArrayList<>();
    final Set<String> tables = new LinkedHashSet<>();
    final Map<String, String> spec = new LinkedHashMap<>();
    final List<Decision> decisions = new ArrayList<>();
    String operation = "";
    String title = "";
    String strategy = "";
    @Nullable Position position;
    long rows;
    long bytes;
    boolean spills;
    Arrangement.Spread spread = Arrangement.Spread.UNSTATED;
    List<Arrangement.KeyColumn> spreadKeys = List.of();
    List<Arrangement.KeyColumn> order = List.of();
    final Set<String> wholeTables = new LinkedHashSet<>();
    final List<StepDraft> wholeInputs = new ArrayList<>();
  }

  /** From 1, once the steps are put in order. */
  int id;

  private final @Nullable Words words;
  private Work work = Work.NONE;

  /** Its inputs, and then the steps that it only waits for. One may stand twice. */
  private StepDraft[] needs = NO_STEPS;

  private int inputCount;
  private int needCount;

  StepDraft(boolean explained) {
    words = explained ? new Words() : null;
  }

  public StepDraft operation(String name) {
    if (words != null) {
      words.operation = name;
    }
    return this;
  }

  public StepDraft title(String text) {
    if (words != null) {
      words.title = text;
    }
    return this;
  }

  public StepDraft strategy(String name) {
    if (words != null) {
      words.strategy = name;
    }
    return this;
  }

  public StepDraft detail(String phrase) {
    if (words != null) {
      words.details.add(phrase);
    }
    return this;
  }

  public StepDraft at(@Nullable Position place) {
    if (words != null) {
      words.position = place;
    }
    return this;
  }

  public StepDraft output(long rowCount, long byteCount) {
    if (words != null) {
      words.rows = rowCount;
      words.bytes = byteCount;
    }
    return this;
  }

  /** It writes to disk what does not fit in memory. */
  public StepDraft spills() {
    if (words != null) {
      words.spills = true;
    }
    return this;
  }

  public StepDraft spec(String option, String value) {
    if (words != null) {
      words.spec.put(option, value);
    }
    return this;
  }

  /** How its rows are divided between jobs. With no keys, one job has them all. */
  public StepDraft spread(Arrangement.Spread how, List<Arrangement.KeyColumn> keys) {
    if (words != null) {
      words.spread = keys.isEmpty() ? Arrangement.Spread.ONE_PLACE : how;
      words.spreadKeys = keys;
    }
    return this;
  }

  /** The order of the rows that each job gives. */
  public StepDraft ordered(List<Arrangement.KeyColumn> keys) {
    if (words != null) {
      words.order = keys;
    }
    return this;
  }

  /** Each of its jobs gets all of this table, which it {@link #reads}. */
  public StepDraft getsWhole(String table) {
    if (words != null) {
      words.wholeTables.add(table);
    }
    return this;
  }

  public StepDraft getsWhole(StepDraft input) {
    if (words != null) {
      words.wholeInputs.add(input);
    }
    return this;
  }

  /** Adds decisions from {@link Reasons#takeDecisions}. */
  public StepDraft decided(Collection<Decision> more) {
    if (words != null) {
      words.decisions.addAll(more);
    }
    return this;
  }

  public StepDraft reads(String table) {
    if (words != null) {
      words.tables.add(table);
    }
    return this;
  }

  public StepDraft reads(StepDraft input) {
    if (!input.equals(this)) {
      insertNeed(inputCount++, input);
    }
    return this;
  }

  public StepDraft waitsFor(StepDraft earlier) {
    if (!earlier.equals(this)) {
      insertNeed(needCount, earlier);
    }
    return this;
  }

  private void insertNeed(int place, StepDraft step) {
    if (needCount == needs.length) {
      StepDraft[] more = new StepDraft[Math.max(2, 2 * needCount)];
      System.arraycopy(needs, 0, more, 0, needCount);
      needs = more;
    }
    for (int at = needCount++; at > place; at--) {
      needs[at] = needs[at - 1];
    }
    needs[place] = step;
  }

  public Work work() {
    return work;
  }

  public StepDraft work(Work total) {
    work = total;
    return this;
  }

  int needCount() {
    return needCount;
  }

  StepDraft need(int place) {
    return needs[place];
  }

  Step finish() {
    Words said = Objects.requireNonNull(words);
    return new Step(
        id,
        said.operation,
        said.title,
        said.strategy,
        List.copyOf(said.details),
        said.position,
        List.copyOf(said.tables),
        idsOfNeeds(0, inputCount),
        idsOfNeeds(inputCount, needCount),
        said.rows,
        said.bytes,
        work,
        said.spills,
        Collections.unmodifiableMap(said.spec),
        new Arrangement(
            said.spread,
            said.spreadKeys,
            said.order,
            List.copyOf(said.wholeTables),
            said.wholeInputs.stream().map(input -> input.id).toList()),
        List.copyOf(said.decisions));
  }

  private List<Integer> idsOfNeeds(int from, int to) {
    Set<Integer> ids = new LinkedHashSet<>();
    for (int at = from; at < to; at++) {
      ids.add(needs[at].id);
    }
    return List.copyOf(ids);
  }
}
