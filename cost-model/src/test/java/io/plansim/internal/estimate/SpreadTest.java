package io.plansim.internal.estimate;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.Catalogs;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpreadTest {
  private static final Catalog CATALOG =
      Catalogs.of(
          """
          tables:
            - name: visits
              rows: 10000
              bytes: 1M
              columns:
                - {name: country, type: string, distinct: 102, min: ad, max: zw, frequent: {us: 50%, de: 30%}}
                - {name: state, type: string, distinct: 2, nulls: 2000, frequent: {open: 0.6, shut: 0.2}}
                - {name: cents, type: int64, distinct: 1000, min: 0, max: 999, histogram: [0, 10, 20, 100, 999]}
                - {name: errors, type: int32, distinct: 101, min: 0, max: 100, grows: false, frequent: {0: 90%}}
                - {name: day, type: date, min: 2024-01-01, max: 2024-12-31, histogram: [2024-01-01, 2024-12-01, 2024-12-31]}
          """);

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a frequent value              | 1  | country EQ us                 | 5000
          the others share the rest     | 1  | country EQ fr                 | 20
          a list adds up                | 1  | country IN us de fr           | 8020
          all but a frequent value      | 1  | country NE us                 | 5000
          NULLs are no value            | 1  | state NE open                 | 2000
          a full list leaves no other   | 1  | state EQ lost                 | 1
          a dense start                 | 1  | cents LT 20                   | 5000
          a long tail                   | 1  | cents GE 550                  | 1250
          two ends of one range         | 1  | cents GE 10 and cents LT 100  | 5000
          a range without the frequent  | 1  | errors GT 0                   | 990
          a frequent value in its range | 1  | errors LT 50 and errors EQ 0  | 9000
          recent days                   | 1  | day GE 2024-12-01             | 5000
          shares outlast a scale        | 10 | errors EQ 0                   | 90000
          a histogram grows with a key  | 10 | cents LT 209                  | 50000
          """)
  void rowsThatPass(String claim, double scale, String predicate, long rows) {
    assertEquals(
        rows, new Fixture(Sizes.of(CATALOG).scaled(scale)).scan("visits", predicate).rowCount());
  }
}
