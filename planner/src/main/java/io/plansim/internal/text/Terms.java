package io.plansim.internal.text;

import com.google.common.io.Resources;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.Plan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * An engine's terms in plain words, from {@code ENGINE.terms}. A line there has a kind of decision,
 * a choice (or {@code *}), a phrase for it and an explanation of it, of which either may be empty.
 * With {@code fact} for the kind, it has a fact's name and a label for it. With {@code absent}, it
 * has a kind of decision that is made only for one outcome, and a word for the other.
 */
public final class Terms {
  private static final Map<String, Terms> BY_ENGINE = new ConcurrentHashMap<>();

  /** A choice that needs explaining, such as the join strategy sharded-map. */
  public record Term(String kind, String name, String explanation) {
    /** Its name, with its kind if another of the terms has that name too. */
    public String among(List<Term> terms) {
      return terms.stream().filter(other -> other.name.equals(name)).count() > 1
          ? name + " " + kind
          : name;
    }
  }

  private record Entry(String phrase, String explanation) {}

  private final Map<List<String>, Entry> entries = new HashMap<>();

  private Terms(String engine) {
    URL file = Terms.class.getResource(engine + ".terms");
    try {
      for (String line :
          file == null ? List.<String>of() : Resources.readLines(file, StandardCharsets.UTF_8)) {
        if (!line.startsWith("#")) {
          List<String> cells = Stream.of(line.split("\\|", -1)).map(String::strip).toList();
          entries.put(cells.subList(0, 2), new Entry(cells.get(2), cells.get(3)));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Terms of(Plan plan) {
    return BY_ENGINE.computeIfAbsent(plan.engine(), Terms::new);
  }

  /**
   * With {@code {side}}, {@code {subject}}, {@code {on subject}} and {@code {choice}} to fill in.
   */
  public Optional<String> phrase(Decision decision) {
    return entry(decision.kind().name(), decision.choice())
        .or(() -> entry(decision.kind().name(), "*"))
        .map(Entry::phrase)
        .filter(phrase -> !phrase.isEmpty());
  }

  public Optional<Term> term(Decision decision) {
    return entry(decision.kind().name(), decision.choice())
        .filter(entry -> !entry.explanation().isEmpty())
        .map(entry -> new Term(decision.kind().name(), decision.choice(), entry.explanation()));
  }

  /** Each once, in the order of the decisions. */
  public List<Term> terms(Collection<Decision> decisions) {
    return decisions.stream().flatMap(decision -> term(decision).stream()).distinct().toList();
  }

  /** Such as "join order" for {@code joinOrder}. */
  public String label(String fact) {
    return entry("fact", fact)
        .map(Entry::phrase)
        .orElseGet(() -> fact.replaceAll("(?=\\p{Upper})", " ").toLowerCase(Locale.ROOT));
  }

  /** What it means that a plan lacks this decision; empty if that says nothing. */
  public Optional<String> absence(Decision decision) {
    return entry("absent", decision.kind().name()).map(Entry::phrase);
  }

  private Optional<Entry> entry(String kind, String choice) {
    return Optional.ofNullable(entries.get(List.of(kind, choice)));
  }

  /** Under an answer, a line for each term that it uses. */
  public static void write(Page page, List<Term> terms) {
    int width = terms.stream().mapToInt(term -> term.among(terms).length()).max().orElse(0);
    if (!terms.isEmpty()) {
      page.end();
    }
    terms.forEach(
        term ->
            page.add(Ink.DIM, term.among(terms))
                .tab(width + 2)
                .line(Ink.DIM, term.explanation() + "."));
  }
}
