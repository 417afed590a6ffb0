package io.plansim.internal.engine;

import io.plansim.internal.input.Warning;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.Finding;
import io.plansim.internal.settings.Doubt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that an explaining run collects and a silent one does not. What rules call most does little
 * here: the JIT compiler inlines it into {@link Reasons}, and stops inlining that once it is large.
 */
final class PlanDraft {
  final Deque<DecisionDraft> open = new ArrayDeque<>();
  final List<Decision> overall = new ArrayList<>();

  final Set<Warning> warnings = new LinkedHashSet<>();
  final Set<Doubt> doubts = new LinkedHashSet<>();
  final boolean[] consulted;
  private final List<Decision> unclaimed = new ArrayList<>();
  private final Map<String, Integer> usesOfName = new HashMap<>();

  /** The decisions that are closed but not yet finished, the latest first. */
  private @Nullable Closed closed;

  String firstSubject = "";
  String secondSubject = "";

  private record Closed(DecisionDraft decision, String choice, @Nullable Closed earlier) {}

  PlanDraft(int settings) {
    consulted = new boolean[settings];
  }

  /** Outside a decision a finding has nothing to explain, and is dropped. */
  void add(Finding finding) {
    if (!open.isEmpty()) {
      open.element().add(finding);
    }
  }

  String fill(String label) {
    int slot = label.indexOf('{');
    if (slot < 0) {
      return label;
    }
    // One pass, so that braces in a subject stay text.
    boolean first = label.startsWith("{0}", slot);
    if (!first && !label.startsWith("{1}", slot)) {
      return label.substring(0, slot + 1) + fill(label.substring(slot + 1));
    }
    String subject = first ? firstSubject : secondSubject;
    return label.substring(0, slot) + subject + fill(label.substring(slot + 3));
  }

  void close(String choice) {
    closed = new Closed(open.pop(), choice, closed);
  }

  private void finishClosed() {
    Deque<Closed> inOrder = new ArrayDeque<>();
    for (; closed != null; closed = closed.earlier()) {
      inOrder.push(closed);
    }
    for (Closed one : inOrder) {
      String name = one.decision().name();
      int uses = usesOfName.merge(name, 1, Integer::sum);
      unclaimed.add(one.decision().finish(uses > 1 ? name + " #" + uses : name, one.choice()));
    }
  }

  void tell(Fact fact, Decision.Told words) {
    finishClosed();
    int last = unclaimed.size() - 1;
    unclaimed.set(last, unclaimed.get(last).telling(fact.name(), words));
  }

  List<Decision> takeDecisions() {
    finishClosed();
    List<Decision> taken = List.copyOf(unclaimed);
    unclaimed.clear();
    return taken;
  }
}
