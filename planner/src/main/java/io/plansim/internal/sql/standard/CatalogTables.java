package io.plansim.internal.sql.standard;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.input.Position;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.resolve.TableFunction;
import io.plansim.internal.sql.resolve.TableLookup;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds {@code db.t} under that name, or else as {@code t}. */
record CatalogTables(Catalog catalog, Dialect dialect) implements TableLookup {
  Optional<Table> find(List<String> name) {
    return IntStream.range(0, name.size())
        .mapToObj(first -> String.join(".", name.subList(first, name.size())))
        .flatMap(
            tail ->
                (dialect.isCaseSensitive() ? catalog.find(tail) : catalog.findIgnoreCase(tail))
                    .stream())
        .findFirst();
  }

  @Override
  public Table named(List<String> name, Position at) {
    return find(name).orElseThrow(() -> TableLookup.unknown(String.join(".", name), catalog, at));
  }

  @Override
  public Found called(TableFunction function) {
    throw function.notModelled();
  }
}
