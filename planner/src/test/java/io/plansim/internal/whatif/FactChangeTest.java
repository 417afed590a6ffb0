package io.plansim.internal.whatif;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.plansim.internal.text.FactText;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FactChangeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a b       | a c         | x: [a, b] became [a, c]
          a a a a b | a c a a b   | x: #2 a became c
          a a a b c | a a a a a c | x: 2 more a, 1 fewer b
          """)
  void aHeadlineShowsOnlyWhatDiffersInLongLists(String before, String after, String headline) {
    assertEquals(
        headline,
        new FactChange("x", List.of(before.split(" ")), List.of(after.split(" "))).headline());
  }

  @Test
  void aLegendCountsRunsInLongLists() {
    Map<String, Object> facts =
        Map.of("x", List.of("a", "a", "a", "b", "a"), "y", List.of("a", "a"));
    assertEquals("x [a ×3, b, a]; y [a, a]", FactText.ofPlan(facts, new TreeSet<>(facts.keySet())));
  }
}
