package io.plansim.calcite;

import io.plansim.Catalog;
import io.plansim.internal.api.Bridge;
import io.plansim.internal.calcite.SchemaReader;
import io.plansim.internal.calcite.SchemaTable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;

/** Turns a Calcite schema into a catalog, and a catalog into a schema. */
public final class CalciteCatalogs {
  private CalciteCatalogs() {}

  /**
   * Reads the tables of a schema, with the rows, keys and order of their statistics. A statistic
   * has no bytes, so they follow from the types; where that is a guess, decisions are labelled
   * assumed.
   *
   * @param schema a table of a sub-schema is called {@code schema.table}; views are left out
   * @return the catalog
   */
  public static Catalog of(Schema schema) {
    return of(schema, Map.of());
  }

  /**
   * The same, with the true sizes of some tables.
   *
   * @param schema the tables
   * @param bytes uncompressed, by the table's name in the catalog
   * @return the catalog
   */
  public static Catalog of(Schema schema, Map<String, Long> bytes) {
    return Bridge.published(() -> Bridge.publish(SchemaReader.read(schema, bytes)));
  }

  /**
   * Offers a catalog's tables for validation and planning, with their rows, keys and order. They
   * cannot be scanned.
   *
   * @param catalog the tables; one on a named cluster is called {@code cluster:name}
   * @return the schema
   */
  public static Schema schemaOf(Catalog catalog) {
    Map<String, Table> tables = new LinkedHashMap<>();
    Bridge.inner(catalog)
        .tables()
        .forEach(table -> tables.put(table.qualifiedName(), new SchemaTable(table, table.rows())));
    return new AbstractSchema() {
      @Override
      protected Map<String, Table> getTableMap() {
        return Collections.unmodifiableMap(tables);
      }
    };
  }
}
