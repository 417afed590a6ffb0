package io.plansim.internal.importer.data;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.FirstFile;
import io.plansim.internal.catalog.Layout;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.catalog.TableBuilder;
import io.plansim.internal.importer.common.ImportRequest;
import io.plansim.internal.importer.common.ImportSource;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Reads Parquet files' footers. Those hold only the encoded size of a text column, so its width
 * comes from a sample of the rows. Counting distinct values reads all of them.
 */
public final class ParquetImporter {
  private static final Pattern EXTENSIONS = Pattern.compile("(?i)\\.(parquet|parq|pq)$");
  private static final int SAMPLED_FILES = 16;
  private static final int SAMPLED_ROWS = 200_000;

  private ParquetImporter() {}

  public static List<Table> read(ImportRequest request) {
    return EmbeddedDuckDb.readEach(
        request, (source, duckDb) -> List.of(table(source, duckDb, request)));
  }

  private static Table table(ImportSource source, EmbeddedDuckDb duckDb, ImportRequest request)
      throws SQLException {
    DataFiles files = DataFiles.of(source, "Parquet", EXTENSIONS);
    Relation relation =
        Relation.describe(duckDb, source.tableName(), reading(files.paths()), request);
    Footers footers = Footers.read(relation, files);
    Table measured =
        request.countDistinct()
            ? relation.scan(true)
            : footers.table(sample(relation, files.paths()));
    List<Column> columns =
        measured.columns().stream()
            .map(
                column ->
                    footers.isRequired(column.name())
                        ? column.toBuilder().nullable(false).build()
                        : column)
            .toList();
    TableBuilder table = measured.toBuilder().columns(columns).layout(Layout.COLUMNAR);
    if (files.paths().size() > 1) {
      table.firstFile(firstFile(relation, files.paths().get(0), footers));
    }
    return files.addTo(table.format("parquet").build(), footers.rowsByFile());
  }

  private static FirstFile firstFile(Relation relation, Path file, Footers footers)
      throws SQLException {
    long[] dataBytes = {0};
    relation
        .duckDb()
        .query(
            relation.name(),
            "SELECT total_compressed_size FROM parquet_metadata("
                + DataFiles.listOf(List.of(file))
                + ")",
            row -> dataBytes[0] += row.getLong(1));
    return new FirstFile(footers.rowsByFile().getOrDefault(file.toString(), 0L), dataBytes[0]);
  }

  /** The first rows of some evenly spread files, in the columns of no fixed width. */
  private static Table sample(Relation relation, List<Path> paths) throws SQLException {
    int count = Math.min(paths.size(), SAMPLED_FILES);
    String rows =
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    "(FROM "
                        + reading(List.of(paths.get(i * paths.size() / count)))
                        + " LIMIT "
                        + SAMPLED_ROWS / count
                        + ")")
            .collect(Collectors.joining(" UNION ALL BY NAME ", "(", ")"));
    List<Relation.Field> texts =
        relation.fields().stream().filter(field -> !field.type().isFixedWidth()).toList();
    return new Relation(relation.duckDb(), relation.name(), rows, texts).scan(false);
  }

  private static String reading(List<Path> paths) {
    return "read_parquet("
        + DataFiles.listOf(paths)
        + ", hive_partitioning = false, union_by_name = true)";
  }
}
