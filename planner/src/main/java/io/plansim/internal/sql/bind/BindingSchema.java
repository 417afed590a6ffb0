package io.plansim.internal.sql.bind;

import io.plansim.internal.sql.rel.Calcite;
import io.plansim.internal.sql.rel.CatalogTable;
import io.plansim.internal.sql.rel.RelTypes;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.validate.SqlNameMatchers;

/** The tables that one statement reads. Their columns are of type ANY, so no type is checked. */
final class BindingSchema extends CalciteCatalogReader {
  BindingSchema(Binding binding) {
    super(
        root(binding),
        SqlNameMatchers.withCaseSensitive(binding.dialect.isCaseSensitive()),
        List.of(List.of()),
        Calcite.TYPES,
        CalciteConnectionConfig.DEFAULT);
  }

  private static CalciteSchema root(Binding binding) {
    CalciteSchema root = CalciteSchema.createRootSchema(false, false);
    binding.tablesRead.forEach(
        (name, table) -> {
          List<RelDataType> types = Collections.nCopies(table.columns().size(), RelTypes.ANY);
          RelDataType row = Calcite.TYPES.createStructType(types, table.columnNames());
          root.add(name, new CatalogTable(table, name, row));
        });
    return root;
  }
}
