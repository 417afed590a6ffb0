package io.plansim.internal.check;

import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.scenario.FactValues;
import io.plansim.internal.text.FactText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Words how a plan departs from its snapshot. */
final class SnapshotChanges {
  private SnapshotChanges() {}

  static List<String> between(Snapshot stored, Plan plan, DateFree names) {
    Snapshot pinned = stored.renamed(names::compared);
    Snapshot now = Snapshot.of(plan, names).renamed(names::compared);
    List<String> keys = List.copyOf(now.decisions().keySet());
    List<String> pinnedKeys = List.copyOf(pinned.decisions().keySet());
    Map<String, String> unmatched = new LinkedHashMap<>(pinned.decisions());
    List<Decision> decisions = Snapshot.strategies(plan);
    List<String> changed = new ArrayList<>();
    List<String> reshaped = new ArrayList<>();
    for (int at = 0; at < keys.size(); at++) {
      Decision decision = decisions.get(at);
      String before = unmatched.remove(pinnedKey(at, keys, pinnedKeys));
      if (before == null) {
        reshaped.add("new: " + Causes.name(decision) + " is " + decision.choice());
      } else if (!before.equals(now.decisions().get(keys.get(at)))) {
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
      unmatched.forEach((key, choice) -> reshaped.add("gone: " + key + " was " + choice));
    }
    changed.addAll(reshaped);
    // Facts follow from decisions, so they are news only where no decision tells of the change.
    return changed.isEmpty() ? factChanges(pinned, now) : changed;
  }

  /**
   * Two dated inputs that have one name on some days then go by their aliases, so such a decision
   * is found by its place.
   */
  private static String pinnedKey(int at, List<String> keys, List<String> pinnedKeys) {
    String key = keys.get(at);
    if (keys.size() != pinnedKeys.size() || key.equals(pinnedKeys.get(at))) {
      return key;
    }
    String inItsPlace = pinnedKeys.get(at);
    boolean dated = key.contains("*") || inItsPlace.contains("*");
    return dated && !pinnedKeys.contains(key) && !keys.contains(inItsPlace) ? inItsPlace : key;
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
