package io.plansim.internal.whatif;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.plan.Plan;
import java.util.List;
import java.util.stream.Collectors;

/** Finds decisions by what a user calls them: words of the subject, or the line. */
public final class NamedDecisions {
  private NamedDecisions() {}

  /** Of several subjects that hold the name, the shortest: the join that brings the table in. */
  public static List<Decision> among(List<Decision> all, String name) {
    List<Decision> named = all.stream().filter(decision -> isNamed(decision, name)).toList();
    int fewest = named.stream().mapToInt(NamedDecisions::wordCount).min().orElse(0);
    return named.stream().filter(decision -> wordCount(decision) == fewest).toList();
  }

  /** Its key also names a join, where nothing else tells two apart. */
  public static Decision onlyJoin(String name, Plan plan) {
    List<Decision> joins =
        plan.decisions().stream().filter(one -> one.kind().equals(DecisionKind.JOIN)).toList();
    List<Decision> byKey = joins.stream().filter(join -> join.key().equals(name)).toList();
    List<Decision> named = byKey.isEmpty() ? among(joins, name) : byKey;
    if (named.size() == 1) {
      return named.get(0);
    }
    throw new InputException(
        named.isEmpty()
            ? "the plan has no join " + name + (joins.isEmpty() ? "" : "; it has: " + keys(joins))
            : name + " could mean any of: " + keys(named));
  }

  private static String keys(List<Decision> decisions) {
    return decisions.stream().map(Decision::key).collect(Collectors.joining("; "));
  }

  private static boolean isNamed(Decision decision, String name) {
    Position position = decision.position();
    if (position != null && name.equals(Integer.toString(position.line()))) {
      return true;
    }
    List<String> subject = Counterparts.words(decision.subject());
    return Counterparts.words(name).stream()
        .allMatch(word -> subject.stream().anyMatch(w -> w.equals(word) || w.endsWith("/" + word)));
  }

  private static int wordCount(Decision decision) {
    return Counterparts.words(decision.subject()).size();
  }
}
