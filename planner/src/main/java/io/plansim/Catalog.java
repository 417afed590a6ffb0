package io.plansim;

import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.catalog.CatalogWriter;
import io.plansim.internal.document.DocumentWriter;
import io.plansim.internal.input.Source;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Tables and their statistics: all that plansim knows of your data. Immutable.
 *
 * <pre>{@code
 * Catalog.of(
 *     TableStats.of("users", 25_000_000, 1L << 30)
 *         .columns(ColumnStats.of("id", "int64").notNull(), ColumnStats.of("country", "string"))
 *         .primaryKey("id"));
 * }</pre>
 */
public final class Catalog {
  final io.plansim.internal.catalog.Catalog inner;

  Catalog(io.plansim.internal.catalog.Catalog inner) {
    this.inner = inner;
  }

  /**
   * Reads a file.
   *
   * @param file in JSON or YAML
   * @return the catalog
   */
  public static Catalog read(Path file) {
    return new Catalog(PlanSimException.published(() -> CatalogReader.read(file)));
  }

  /**
   * Reads a text.
   *
   * @param text in JSON or YAML
   * @return the catalog
   */
  public static Catalog parse(String text) {
    return new Catalog(
        PlanSimException.published(() -> CatalogReader.read(Source.of("catalog", text))));
  }

  /**
   * Builds one, with the same checks that a file gets.
   *
   * @param tables each with a name of its own
   * @return the catalog
   */
  public static Catalog of(TableStats... tables) {
    return of(List.of(tables));
  }

  /**
   * Builds one from a collection.
   *
   * @param tables each with a name of its own
   * @return the catalog
   */
  public static Catalog of(Collection<TableStats> tables) {
    return parse(
        DocumentWriter.json(
            Map.of("tables", tables.stream().map(table -> table.fields.values()).toList())));
  }

  /** {@return the names of the tables, in the order listed} */
  public List<String> tables() {
    return inner.tables().stream().map(table -> table.qualifiedName()).toList();
  }

  /** {@return what was odd in it, such as an unknown field} */
  public List<Message> warnings() {
    return inner.warnings().stream().map(Message::of).toList();
  }

  /** {@return the text of a file that the command line reads} */
  public String toYaml() {
    return CatalogWriter.yaml(inner.tables());
  }
}
