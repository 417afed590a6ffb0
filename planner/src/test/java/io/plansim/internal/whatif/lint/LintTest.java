package io.plansim.internal.whatif.lint;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.plansim.internal.simulate.Query;
import io.plansim.internal.whatif.ToyEngine;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LintTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # claim                     | settings              | findings
          a setting that matters      | limit=2000            | ''
          every bad value, not one    | shards=9 limt=1       | error: shards cannot be '9': the greatest value is 3; error: no limt
          a value that is set again   | limit=10 limit=2000   | warning: limit 10 (--set) is overridden by 2000 (--set)
          a setting that nothing reads| unread=2              | note: unread 2 (--set) has no effect: no decision of this query reads it
          the default                 | limit=1000            | note: limit 1000 (--set) has no effect: that is its default
          too small a change          | limit=1100            | note: limit 1100 (--set) has no effect: at these sizes the plan is the same without it
          a decision near its flip    | limit=3200            | note: join big ⋈ small goes from map to sharded if small grows by 6.7%
          """)
  void finds(String claim, String settings, String expected) {
    Query query = ToyEngine.query("inner");
    for (String pair : settings.split(" ", -1)) {
      query = query.set(pair.replaceFirst("=.*", ""), pair.replaceFirst(".*=", ""));
    }
    String found =
        Lint.of(query).findings().stream()
            .map(note -> note.severity() + ": " + note.message())
            .collect(Collectors.joining("; "));
    assertEquals(expected, found, claim);
  }
}
