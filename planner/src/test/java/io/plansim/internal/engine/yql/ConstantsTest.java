package io.plansim.internal.engine.yql;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.engine.Plans;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** What binding works out, seen in the path of a table that is built from it. */
class ConstantsTest {
  @ParameterizedTest(name = "{0}")
  @CsvFileSource(files = "src/test/resources/yql/constants.txt", delimiter = '~')
  void aPathIsBuiltFrom(String expression, String value) {
    String script =
        "$path = '//t/' || (CAST((%s) AS String) ?? 'NULL'); SELECT * FROM $path;"
            .formatted(expression);
    assertEquals(List.of("//t/" + value), new Plans(new YqlEngine(), Catalog.EMPTY).tables(script));
  }
}
