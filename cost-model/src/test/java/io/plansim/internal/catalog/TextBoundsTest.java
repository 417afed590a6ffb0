package io.plansim.internal.catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextBoundsTest {
  @ParameterizedTest
  @CsvSource({"Oslo, Os, Ot", "NO, NO, NO", "'', '', ''", "Zz top, Zz, Z{", "a😀b, a😀, a😁"})
  void twoLettersStillEncloseTheText(String text, String below, String above) {
    assertEquals(below, Bound.cutBelow(text));
    assertEquals(above, Bound.cutAbove(text));
  }
}
