package io.plansim;

import io.plansim.internal.engine.Engine;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One fact of a plan. Reading it as a type that it does not have throws {@link PlanSimException}.
 *
 * @param name as the engine's page lists it
 * @param values the items of a list, the one value of any other fact, or none if the plan lacks it
 */
public record Fact(String name, List<Object> values) {
  static Fact among(Map<String, Object> facts, String name, Engine engine) {
    String declared = PlanSimException.published(() -> engine.facts().named(name).name());
    return of(declared, facts.get(declared));
  }

  static Fact of(String name, @Nullable Object value) {
    return new Fact(
        name,
        value instanceof List<?> items ? List.copyOf(items) : Stream.ofNullable(value).toList());
  }

  /**
   * A list of words, such as YQL's {@code joins}.
   *
   * @return the items
   */
  public List<String> asStrings() {
    return as(String.class, "words");
  }

  /**
   * A list of counts or sizes.
   *
   * @return the items
   */
  public List<Long> asLongs() {
    return as(Long.class, "whole numbers");
  }

  /**
   * One word.
   *
   * @return the only value
   */
  public String asString() {
    return only(asStrings());
  }

  /**
   * One count or size.
   *
   * @return the only value
   */
  public long asLong() {
    return only(asLongs());
  }

  /**
   * One number of any kind.
   *
   * @return the only value
   */
  public double asDouble() {
    return only(as(Number.class, "numbers")).doubleValue();
  }

  /**
   * One flag.
   *
   * @return the only value
   */
  public boolean asBoolean() {
    return only(as(Boolean.class, "flags"));
  }

  private <T> List<T> as(Class<T> type, String words) {
    if (!values.stream().allMatch(type::isInstance)) {
      throw PlanSimException.saying(name + " is " + values + ", and does not hold " + words);
    }
    return values.stream().map(type::cast).toList();
  }

  private <T> T only(List<T> items) {
    if (items.size() != 1) {
      throw PlanSimException.saying(
          name + " has " + items.size() + " values in this plan, not one");
    }
    return items.get(0);
  }
}
