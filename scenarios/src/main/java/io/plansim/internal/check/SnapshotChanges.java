package io.plansim.internal.check;

import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.scenario.FactValues;
import io.plansim.internal.text.FactText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Words how a plan departs from its snapshot. */
final class SnapshotChanges {
  private SnapshotChanges() {}

  static List<String> between(Snapshot pinned, Plan plan) {
    Snapshot now = Snapshot.of(plan);
    List<String> changed = new ArrayList<>();
    List<String> reshaped = new ArrayList<>();
    for (Decision decision : plan.decisions()) {
      String before = pinned.decisions().get(decision.key());
      if (!decision.kind().isStrategy() || decision.choice().equals(before)) {
        continue;
      }
      if (before == null) {
        reshaped.add("new: " + Causes.name(decision) + " is " + decision.choice());
      } else {
        changed.add(
            Causes.name(decision)
                + ": "
                + before
                + " became "
                + decision.choice()
                + Causes.because(decision, before));
      }
    }
    if (plan.refusal() == null) {
      pinned
          .decisions()
          .forEach(
              (key, choice) -> {
                if (!now.decisions().containsKey(key)) {
                  reshaped.add("gone: " + key + " was " + choice);
                }
              });
    }
    changed.addAll(reshaped);
    // Facts follow from decisions, so they are news only where no decision tells of the change.
    return changed.isEmpty() ? factChanges(pinned, now) : changed;
  }

  private static List<String> factChanges(Snapshot pinned, Snapshot now) {
    Set<String> names = new LinkedHashSet<>(pinned.facts().keySet());
    names.addAll(now.facts().keySet());
    List<String> changes = new ArrayList<>();
    for (String name : names) {
      Object before = pinned.facts().get(name);
      Object after = now.facts().get(name);
      if (!FactValues.same(before, after)) {
        changes.add(name + ": " + FactText.of(before) + " became " + FactText.of(after));
      }
    }
    return changes;
  }
}
