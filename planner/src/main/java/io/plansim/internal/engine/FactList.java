package io.plansim.internal.engine;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** All facts of one engine, in the order in which they are shown. */
public final class FactList {
  private final List<Fact> facts = new ArrayList<>(List.of(Fact.ERROR));

  public Fact declare(String name, Fact.Shape shape, Fact.Role role) {
    if (facts.size() == Long.SIZE) {
      throw new IllegalStateException("sets of facts are bit masks, so there are at most 64");
    }
    Fact fact = new Fact(facts.size(), name, shape, role);
    facts.add(fact);
    return fact;
  }

  public List<Fact> all() {
    return Collections.unmodifiableList(facts);
  }

  public List<Fact> strategies() {
    return facts.stream().filter(fact -> fact.role() == Fact.Role.STRATEGY).toList();
  }

  /** The fact that a user names, in any letter case. */
  public Fact named(String name) {
    List<String> names = facts.stream().map(Fact::name).toList();
    for (Fact fact : facts) {
      if (fact.name().equalsIgnoreCase(name)) {
        return fact;
      }
    }
    String hint = Nearest.hint(name, names);
    throw new InputException(
        "no fact is named "
            + name
            + (hint.isEmpty() ? "; there are " + String.join(", ", names) : hint));
  }
}
