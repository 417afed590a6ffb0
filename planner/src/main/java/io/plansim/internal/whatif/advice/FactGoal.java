package io.plansim.internal.whatif.advice;

import io.plansim.internal.document.Quantities;
import io.plansim.internal.engine.Fact;
import io.plansim.internal.input.InputException;
import io.plansim.internal.plan.Finding;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.text.FactText;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A value of one fact. Of a list, one value is wanted of every item, or several of each in turn.
 */
record FactGoal(Fact fact, GoalSign demand, List<String> values) implements Goal {
  static Goal of(Fact fact, GoalSign demand, String value, Plan today) {
    if (demand != GoalSign.EQUAL
        && today.refusal() == null
        && !today.facts().containsKey(fact.name())) {
      throw new InputException(
          "plansim cannot judge " + fact.name() + " here: it predicts no such fact for this query");
    }
    String items = value.replaceAll("^\\[|]$", "");
    List<String> values =
        items.isBlank()
            ? List.of()
            : Pattern.compile(",").splitAsStream(items).map(String::strip).toList();
    if (demand.isBound()) {
      bound(fact, value);
    }
    return new FactGoal(fact, demand, demand.isBound() ? List.of(value) : values);
  }

  private static double bound(Fact fact, String value) {
    return value.matches(".*[KMGTP](i?B)?")
        ? (double) Quantities.bytes(value, fact.name(), null)
        : Quantities.number(value, fact.name(), null);
  }

  @Override
  public String text() {
    return fact.name() + " " + demand.words() + (values.size() == 1 ? values.get(0) : values);
  }

  @Override
  public double shortfall(Plan plan) {
    Object value = plan.facts().get(fact.name());
    List<?> items = value instanceof List<?> list ? list : Stream.ofNullable(value).toList();
    if (values.size() != 1) {
      boolean equal =
          items.size() == values.size()
              && IntStream.range(0, items.size())
                  .allMatch(at -> GoalSign.alike(FactText.of(items.get(at)), values.get(at)));
      return equal == (demand == GoalSign.EQUAL) ? 0 : 1;
    }
    if (items.isEmpty()) {
      return demand == GoalSign.EQUAL && !values.get(0).equalsIgnoreCase("none") ? 1 : 0;
    }
    return items.stream().mapToDouble(this::shortfallOf).sum();
  }

  private double shortfallOf(Object item) {
    if (!demand.isBound()) {
      return demand.accepts(FactText.of(item), values.get(0)) ? 0 : 1;
    }
    return item instanceof Number number
        ? demand.excess(number.doubleValue(), bound(fact, values.get(0)))
        : 1;
  }

  @Override
  public String standing(Plan plan) {
    return fact.name() + " " + FactText.of(plan.facts().get(fact.name()));
  }

  /** Facts are spelled as decisions are, so the alternatives of that name say why not. */
  @Override
  public List<Finding> obstacles(Plan plan) {
    return demand == GoalSign.EQUAL && values.size() == 1
        ? ChoiceGoal.causesOfLoss(plan.decisions(), values.get(0))
        : List.of();
  }

  @Override
  public List<Fact> facts() {
    return demand.isBound() ? List.of() : List.of(fact);
  }
}
