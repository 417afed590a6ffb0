package io.plansim.internal.engine;

import io.plansim.internal.input.Warning;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.Finding;
import io.plansim.internal.settings.Doubt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All that an explaining run collects and a silent one does not. */
final class PlanDraft {
  final Deque<DecisionDraft> open = new ArrayDeque<>();
  final List<Decision> overall = new ArrayList<>();

  final Set<Warning> warnings = new LinkedHashSet<>();
  final Set<Doubt> doubts = new LinkedHashSet<>();
  final BitSet consulted = new BitSet();
  private final List<Decision> unclaimed = new ArrayList<>();
  private final Map<String, Integer> usesOfName = new HashMap<>();

  String firstSubject = "";
  String secondSubject = "";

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
    DecisionDraft decision = open.pop();
    int uses = usesOfName.merge(decision.name(), 1, Integer::sum);
    unclaimed.add(decision.finish(decision.name() + (uses > 1 ? " #" + uses : ""), choice));
  }

  void tell(Fact fact, Decision.Told words) {
    int last = unclaimed.size() - 1;
    unclaimed.set(last, unclaimed.get(last).telling(fact.name(), words));
  }

  List<Decision> takeDecisions() {
    List<Decision> taken = List.copyOf(unclaimed);
    unclaimed.clear();
    return taken;
  }
}
