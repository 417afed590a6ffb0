package io.plansim.internal.whatif;

import io.plansim.internal.plan.Decision;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Finds the decisions of one plan in another plan of the same query, whose joins may have moved.
 */
public final class Counterparts {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$/.`-]+");

  private Counterparts() {}

  /** The other plan's decisions, by the key that each has in the first. */
  static Map<String, Decision> of(List<Decision> first, List<Decision> other) {
    List<Function<Decision, Object>> likenesses =
        List.of(
            Decision::key,
            decision -> List.of(decision.kind(), words(decision.subject())),
            decision ->
                decision.position() == null
                    ? decision.key()
                    : List.of(decision.kind(), decision.position().start()));
    Map<String, Decision> matched = new HashMap<>();
    Set<String> taken = new HashSet<>();
    for (Function<Decision, Object> likeness : likenesses) {
      if (matched.size() == first.size() || matched.size() == other.size()) {
        break;
      }
      Map<Object, Deque<Decision>> free = new HashMap<>();
      for (Decision decision : other) {
        if (!taken.contains(decision.key())) {
          free.computeIfAbsent(likeness.apply(decision), like -> new ArrayDeque<>()).add(decision);
        }
      }
      for (Decision decision : first) {
        Deque<Decision> alike =
            matched.containsKey(decision.key()) ? null : free.get(likeness.apply(decision));
        if (alike != null && !alike.isEmpty()) {
          taken.add(alike.element().key());
          matched.put(decision.key(), alike.remove());
        }
      }
    }
    return matched;
  }

  /** The names in a subject, in text order and lower case, so that no order of joins shows. */
  public static List<String> words(String subject) {
    return WORD.matcher(subject.toLowerCase(Locale.ROOT))
        .results()
        .map(word -> word.group())
        .sorted()
        .toList();
  }
}
