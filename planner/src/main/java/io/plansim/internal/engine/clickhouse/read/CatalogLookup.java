package io.plansim.internal.engine.clickhouse.read;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.input.Position;
import io.plansim.internal.sql.resolve.TableFunction;
import io.plansim.internal.sql.resolve.TableLookup;
import java.util.List;
import java.util.stream.Stream;

/** Finds tables by name, with or without their database, and files by {@code file('name')}. */
public record CatalogLookup(Catalog catalog) implements TableLookup {
  @Override
  public Table named(List<String> name, Position at) {
    String written = String.join(".", name);
    return catalog
        .find(written)
        .or(() -> catalog.find(name.get(name.size() - 1)))
        .orElseThrow(() -> TableLookup.unknown(written, catalog, at));
  }

  @Override
  public Found called(TableFunction function) {
    String path = fileName(function);
    String base = path.substring(path.lastIndexOf('/') + 1);
    String stem = base.replaceFirst("\\.[^.]*$", "");
    Table table =
        Stream.of(path, base, stem)
            .flatMap(name -> catalog.find(name).stream())
            .findFirst()
            .orElseThrow(() -> TableLookup.unknown(path, catalog, function.at()));
    String extension = base.substring(Math.min(stem.length() + 1, base.length()));
    String format =
        function.args().size() > 1
            ? function.args().get(1).toString()
            : table.format().orElse(extension);
    Table formatted = format.isEmpty() ? table : table.toBuilder().format(format).build();
    return new Found(formatted, List.of(table));
  }

  public static String fileName(TableFunction function) {
    if (!function.name().equals("file")) {
      throw function.notModelled();
    }
    return function.strings(1, 4).get(0);
  }
}
