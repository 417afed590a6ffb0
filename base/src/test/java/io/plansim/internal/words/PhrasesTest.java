package io.plansim.internal.words;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhrasesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # names   | all               | first two        | at most three    | summed
          a         | a                 | a                | a                | a
          a b       | a and b           | a, b             | a, b             | a+b
          a b c     | a, b and c        | a, b and 1 more  | a, b, c          | a+b+c
          a b c d   | a, b, c and d     | a, b and 2 more  | a, b and 2 more  | a+b+2 more
          """)
  void listsNames(String written, String all, String firstTwo, String atMost, String summed) {
    List<String> names = List.of(written.split(" "));
    assertEquals(all, Phrases.all(names));
    assertEquals(firstTwo, Phrases.firstOf(names, 2));
    assertEquals(atMost, Phrases.atMost(names, 3));
    assertEquals(summed, Phrases.summed(names, 3));
  }

  @Test
  void quotedTextStaysOneValue() {
    assertEquals("'it''s'", Quoted.sql("it's"));
    assertEquals("'it\\'s\\n\\\\'", Quoted.backslashed("it's\n\\"));
    assertEquals("'it'\\''s $HOME'", Quoted.shell("it's $HOME"));
  }
}
