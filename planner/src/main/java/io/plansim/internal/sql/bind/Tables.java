package io.plansim.internal.sql.bind;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.sql.Dialect;
import java.util.List;
import java.util.Optional;

/** Finds the tables that a query names. */
public interface Tables {
  /** The table of a name that is given as its dot-separated parts. */
  Optional<Table> find(List<String> name);

  /** The names to suggest in place of an unknown one. */
  List<String> names();

  /** Finds {@code db.t} under that name, or else as {@code t}. */
  static Tables of(Catalog catalog, Dialect dialect) {
    return new Tables() {
      @Override
      public Optional<Table> find(List<String> name) {
        for (int i = 0; i < name.size(); i++) {
          String tail = String.join(".", name.subList(i, name.size()));
          Optional<Table> table =
              dialect.isCaseSensitive() ? catalog.find(tail) : catalog.findIgnoreCase(tail);
          if (table.isPresent()) {
            return table;
          }
        }
        return Optional.empty();
      }

      @Override
      public List<String> names() {
        return catalog.names();
      }
    };
  }
}
