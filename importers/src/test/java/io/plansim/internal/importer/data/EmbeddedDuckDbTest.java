package io.plansim.internal.importer.data;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.plansim.internal.importer.common.ImportRequest;
import io.plansim.internal.importer.common.ImportSource;
import io.plansim.internal.input.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EmbeddedDuckDbTest {
  @Test
  void itNeitherDownloadsNorLoadsExtensionsByItself() {
    List<String> enabled = new ArrayList<>();
    ImportRequest request =
        new ImportRequest(
            List.of(ImportSource.of(Source.of("none", ""))),
            false,
            Map.of(),
            warning -> {},
            line -> {});
    EmbeddedDuckDb.readEach(
        request,
        (source, duckDb) -> {
          duckDb.query(
              "settings",
              "SELECT value FROM duckdb_settings() WHERE name IN ('autoinstall_known_extensions',"
                  + " 'autoload_known_extensions')",
              row -> enabled.add(row.getString(1)));
          return List.of();
        });
    assertEquals(List.of("false", "false"), enabled);
  }
}
