package io.plansim.internal.whatif;

import com.google.common.collect.Sets;
import io.plansim.internal.engine.Fact;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.plan.Refusal;
import io.plansim.internal.text.FactText;
import io.plansim.internal.text.Terms;
import io.plansim.internal.words.Phrases;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names some plans of one query by what sets each apart, such as "users joined in memory". */
public final class PlanNames {
  private static final Pattern SLOT = Pattern.compile("\\{([a-z ]+)}");
  private static final String SIDE = "{side} ";

  /** Those with one predicate are said together. A phrase that is not about a table has none. */
  private record Trait(String table, String predicate) {}

  private final List<Fact> by;
  private final boolean byStrategies;

  private final Set<String> toldFacts = new HashSet<>();
  private final Set<String> toldOfJoins = new HashSet<>();

  private PlanNames(List<Fact> by, List<Plan> plans) {
    this.by = by;
    byStrategies = by.stream().map(Fact::name).toList().containsAll(plans.get(0).strategyFacts());
    for (Plan plan : plans) {
      for (Decision decision : plan.decisions()) {
        toldFacts.addAll(decision.told().keySet());
        if (decision.kind().equals(DecisionKind.JOIN)) {
          toldOfJoins.addAll(decision.told().keySet());
        }
      }
    }
  }

  /** One name for each plan. Plans that differ in the facts {@code by} get different names. */
  public static List<String> of(List<Plan> plans, List<Fact> by) {
    return plans.isEmpty() ? List.of() : new PlanNames(by, plans).name(plans);
  }

  private List<String> name(List<Plan> plans) {
    List<List<Trait>> traits = plans.stream().map(this::traits).toList();
    List<Set<Trait>> accepted =
        IntStream.range(0, plans.size())
            .filter(at -> plans.get(at).refusal() == null)
            .<Set<Trait>>mapToObj(at -> new HashSet<>(traits.get(at)))
            .toList();
    Set<Trait> shared = new HashSet<>(accepted.size() > 1 ? accepted.get(0) : Set.of());
    accepted.forEach(shared::retainAll);
    List<String> names = new ArrayList<>();
    Map<String, List<Plan>> namesakes = new HashMap<>();
    for (int at = 0; at < plans.size(); at++) {
      Refusal refusal = plans.get(at).refusal();
      names.add(
          refusal != null
              ? "rejected: " + refusal.code()
              : sentence(
                  traits.get(at).stream()
                      .filter(trait -> !shared.contains(trait))
                      .distinct()
                      .toList()));
      namesakes.computeIfAbsent(names.get(at), first -> new ArrayList<>()).add(plans.get(at));
    }
    Map<String, Set<String>> common = new HashMap<>();
    namesakes.forEach(
        (name, alike) ->
            common.put(
                name,
                commonDetails(
                    name.isEmpty()
                        ? plans.stream().filter(plan -> plan.refusal() == null).toList()
                        : alike)));
    return IntStream.range(0, plans.size())
        .mapToObj(
            at ->
                withDetails(
                    names.get(at), plans.get(at), common.getOrDefault(names.get(at), Set.of())))
        .toList();
  }

  private Set<String> commonDetails(List<Plan> plans) {
    return plans.stream()
        .map(this::details)
        .reduce((one, other) -> Set.copyOf(Sets.intersection(one, other)))
        .orElse(Set.of());
  }

  /** Only what tells it from the plans that would have the same name is added. */
  private String withDetails(String name, Plan plan, Set<String> common) {
    String all =
        Stream.concat(Stream.of(name), Sets.difference(details(plan), common).stream())
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("; "));
    return all.isEmpty() ? "the plain plan" : all;
  }

  /** Every fact, by the decisions that have words for it if there are any. */
  private Set<String> details(Plan plan) {
    Set<String> details = new LinkedHashSet<>();
    for (Fact fact : plan.refusal() == null ? by : List.<Fact>of()) {
      if (!toldFacts.contains(fact.name())) {
        details.add(phrase(fact, plan));
      }
      for (Decision decision : plan.decisions()) {
        Decision.Told told = decision.told().get(fact.name());
        if (told != null) {
          String phrase =
              Terms.of(plan)
                  .phrase(decision)
                  .filter(any -> !decision.kind().isStrategy())
                  .orElse("{key}");
          details.add(filled(phrase, decision) + " (" + told.text() + ")");
        }
      }
    }
    return details;
  }

  private static String phrase(Fact fact, Plan plan) {
    return Terms.of(plan).label(fact.name()) + ": " + FactText.plain(plan.facts().get(fact.name()));
  }

  private List<Trait> traits(Plan plan) {
    List<Trait> traits = new ArrayList<>();
    boolean byJoins =
        by.stream()
            .anyMatch(fact -> fact.name().equals("joins") || toldOfJoins.contains(fact.name()));
    for (Decision decision : plan.decisions()) {
      if (byStrategies
          ? decision.kind().isStrategy()
          : byJoins && decision.kind().equals(DecisionKind.JOIN)) {
        traits.add(trait(decision, Terms.of(plan)));
      }
    }
    for (Fact fact : by) {
      boolean isSaid =
          byStrategies ? fact.role() == Fact.Role.STRATEGY : fact.name().equals("joins");
      if (!isSaid && !toldFacts.contains(fact.name())) {
        traits.add(new Trait("", phrase(fact, plan)));
      }
    }
    return traits;
  }

  private Trait trait(Decision decision, Terms terms) {
    String manner =
        by.stream()
            .map(fact -> decision.told().get(fact.name()))
            .filter(told -> told != null && told.table().isEmpty())
            .map(told -> ", " + told.words())
            .collect(Collectors.joining());
    String phrase = terms.phrase(decision).orElse("{key}: {choice}");
    if (!manner.isEmpty()) {
      // "2 shards" says more than "in shards".
      phrase = phrase.replaceFirst(",.*", "");
    }
    return phrase.startsWith(SIDE)
        ? new Trait(side(decision), phrase.substring(SIDE.length()) + manner)
        : new Trait("", filled(phrase, decision) + manner);
  }

  private static String filled(String phrase, Decision decision) {
    String subject = decision.subject();
    Map<String, String> slots =
        Map.of(
            "key",
            decision.key(),
            "choice",
            decision.choice(),
            "subject",
            subject,
            "on subject",
            subject.isEmpty() || subject.startsWith("by ") ? subject : "on " + subject);
    return SLOT.matcher(phrase)
        .replaceAll(slot -> Matcher.quoteReplacement(slots.getOrDefault(slot.group(1), "")))
        .replace("  ", " ")
        .strip();
  }

  /** The input that a join's facts are about, or else the one that it adds. */
  private static String side(Decision join) {
    String subject = join.subject();
    String added = subject.substring(subject.lastIndexOf('⋈') + 1).strip();
    return join.told().values().stream()
        .map(Decision.Told::table)
        .filter(table -> !table.isEmpty())
        .findFirst()
        .orElse(added.endsWith(")") ? subject : added);
  }

  private static String sentence(List<Trait> traits) {
    Map<String, List<String>> tables = new LinkedHashMap<>();
    traits.forEach(
        trait ->
            tables
                .computeIfAbsent(trait.predicate(), first -> new ArrayList<>())
                .add(trait.table()));
    return tables.entrySet().stream()
        .map(group -> (Phrases.all(group.getValue()) + " " + group.getKey()).strip())
        .collect(Collectors.joining("; "));
  }
}
