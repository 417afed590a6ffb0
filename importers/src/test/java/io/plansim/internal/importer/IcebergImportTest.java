package io.plansim.internal.importer;

import static io.plansim.internal.importer.ImportKind.ICEBERG;
import static io.plansim.internal.importer.Imports.assertRefused;
import static io.plansim.internal.importer.Imports.assertTables;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.GenericBlobMetadata;
import org.apache.iceberg.GenericStatisticsFile;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Iceberg's own library writes the metadata. No data file exists. */
class IcebergImportTest {
  private static final Schema SCHEMA =
      new Schema(
          Types.NestedField.required(1, "id", Types.LongType.get()),
          Types.NestedField.optional(2, "day", Types.DateType.get()),
          Types.NestedField.optional(3, "note", Types.StringType.get()));
  private static final PartitionSpec BY_DAY =
      PartitionSpec.builderFor(SCHEMA).identity("day").build();

  private final Imports imports = new Imports();
  @TempDir Path folder;

  private BaseTable create(PartitionSpec spec) {
    Directory directory = new Directory(folder.resolve("written").toString());
    directory.commit(
        null, TableMetadata.newTableMetadata(SCHEMA, spec, directory.location, Map.of()));
    return new BaseTable(directory, "written");
  }

  private static DataFile file(PartitionSpec spec, String partition, long firstId, int day) {
    Metrics metrics =
        new Metrics(
            100L,
            Map.of(3, 90L),
            null,
            Map.of(2, 0L, 3, 10L),
            null,
            bounds(firstId, day),
            bounds(firstId + 99, day));
    return DataFiles.builder(spec)
        .withPath("data/" + firstId + ".parquet")
        .withPartitionPath(partition)
        .withFileSizeInBytes(1000)
        .withMetrics(metrics)
        .build();
  }

  private static Map<Integer, ByteBuffer> bounds(long id, int day) {
    return Map.of(
        1,
        Conversions.toByteBuffer(Types.LongType.get(), id),
        2,
        Conversions.toByteBuffer(Types.DateType.get(), day));
  }

  @Test
  void theLiveFilesOfATableThatWasMoved() throws IOException {
    BaseTable table = create(BY_DAY);
    DataFile dropped = file(BY_DAY, "day=1970-01-09", 900, 8);
    table.newAppend().appendFile(file(BY_DAY, "day=1970-01-02", 0, 1)).appendFile(dropped).commit();
    table.newAppend().appendFile(file(BY_DAY, "day=1970-01-03", 100, 2)).commit();
    table.newDelete().deleteFile(dropped).commit();
    long snapshot = table.currentSnapshot().snapshotId();
    table
        .updateStatistics()
        .setStatistics(
            new GenericStatisticsFile(
                snapshot,
                "s.stats",
                1,
                1,
                List.of(
                    new GenericBlobMetadata(
                        "apache-datasketches-theta-v1",
                        snapshot,
                        3,
                        List.of(3),
                        Map.of("ndv", "42")))))
        .commit();
    Path moved = Files.move(folder.resolve("written"), folder.resolve("visits"));

    assertTables(
        """
        - name: visits
          rows: 200
          bytes: 5280
          diskBytes: 2000
          chunks: 2
          layout: columnar
          format: parquet
          partitionedBy: [day]
          columns:
          - {name: id, type: int64, nullable: false, bytes: 1600, min: 0, max: 199, nulls: 0}
          - {name: day, type: date, nullable: true, bytes: 800, min: 1970-01-02, max: 1970-01-03, nulls: 0}
          - {name: note, type: string, nullable: true, distinct: 42, nulls: 20}
          partitions:
          - {values: [1970-01-02], bytes: 2640, rows: 100, chunks: 1}
          - {values: [1970-01-03], bytes: 2640, rows: 100, chunks: 1}
        """,
        imports.of(ICEBERG, moved).tables());
    assertEquals(List.of("assumed-bytes"), imports.warningCodes());
    assertEquals("reading visits: 100%", imports.progress.get(imports.progress.size() - 1));
    assertEquals(
        0, imports.of(ICEBERG, moved.resolve("metadata/v1.metadata.json")).tables().get(0).rows());
  }

  @Test
  void deleteFilesAndPartitionTransformsAreWarnedOf() {
    PartitionSpec spec = PartitionSpec.builderFor(SCHEMA).bucket("id", 4).build();
    BaseTable table = create(spec);
    table
        .newRowDelta()
        .addRows(file(spec, "id_bucket=1", 0, 1))
        .addDeletes(
            FileMetadata.deleteFileBuilder(spec)
                .ofPositionDeletes()
                .withPath("data/d.parquet")
                .withPartitionPath("id_bucket=1")
                .withFileSizeInBytes(9)
                .withRecordCount(5)
                .build())
        .commit();
    assertEquals(List.of(), imports.of(ICEBERG, table.location()).tables().get(0).partitionedBy());
    assertEquals(List.of("deleted-rows", "assumed-bytes", "not-modelled"), imports.warningCodes());
  }

  private static void append(BaseTable table, int files) {
    AppendFiles append = table.newAppend();
    for (int i = 0; i < files; i++) {
      append.appendFile(file(BY_DAY, "day=1970-01-02", 100L * i, 1));
    }
    append.commit();
  }

  private static void analyze(BaseTable table, long distinctIds) {
    Snapshot now = table.currentSnapshot();
    GenericBlobMetadata blob =
        new GenericBlobMetadata(
            "apache-datasketches-theta-v1",
            now.snapshotId(),
            now.sequenceNumber(),
            List.of(1),
            Map.of("ndv", "" + distinctIds));
    table
        .updateStatistics()
        .setStatistics(new GenericStatisticsFile(now.snapshotId(), "s.stats", 1, 1, List.of(blob)))
        .commit();
  }

  private OptionalLong distinctIds(BaseTable table) {
    return imports.of(ICEBERG, table.location()).tables().get(0).column(0).distinct();
  }

  @Test
  void theStatisticsOfAnAbandonedSnapshotAreNotTaken() {
    BaseTable table = create(BY_DAY);
    append(table, 10);
    analyze(table, 1000);
    long kept = table.currentSnapshot().snapshotId();
    append(table, 1);
    analyze(table, 5);
    table.manageSnapshots().rollbackTo(kept).commit();
    assertEquals(OptionalLong.of(1000), distinctIds(table));
  }

  @Test
  void statisticsLastUntilAFifthOfTheRowsHasChanged() {
    BaseTable table = create(BY_DAY);
    append(table, 10);
    analyze(table, 1000);
    append(table, 2);
    assertEquals(OptionalLong.of(1000), distinctIds(table));
    append(table, 1);
    assertEquals(OptionalLong.empty(), distinctIds(table));
    assertTrue(imports.warningCodes().contains("stale-statistics"));
  }

  @Test
  void aTableMadeAnewIsNotTakenForTheOldOne() throws IOException {
    BaseTable old = create(BY_DAY);
    for (int version = 0; version < 3; version++) {
      append(old, 10);
    }
    Path metadata = folder.resolve("written/metadata");
    for (int version = 1; version <= 4; version++) {
      Files.move(
          metadata.resolve("v" + version + ".metadata.json"),
          metadata.resolve("0000" + version + "-old.metadata.json"));
    }
    append(create(BY_DAY), 1);
    assertEquals(100, imports.of(ICEBERG, old.location()).tables().get(0).rows());
    assertTrue(imports.warningCodes().contains("two-tables"));
  }

  @Test
  void refusals() throws IOException {
    assertRefused("not an Iceberg table", () -> imports.of(ICEBERG, folder));
    BaseTable table = create(BY_DAY);
    table.newAppend().appendFile(file(BY_DAY, "day=1970-01-02", 0, 1)).commit();
    Path list = Path.of(table.currentSnapshot().manifestListLocation());
    Files.writeString(list, "damaged");
    assertRefused(
        "cannot read it as an Iceberg table's metadata",
        () -> imports.of(ICEBERG, table.location()));
    Files.delete(list);
    assertRefused("copy the whole metadata directory", () -> imports.of(ICEBERG, table.location()));
  }

  private static final class Directory implements TableOperations, FileIO {
    private static final long serialVersionUID = 1L;

    final String location;
    private transient TableMetadata current;
    private int version;

    Directory(String location) {
      this.location = location;
    }

    @Override
    public TableMetadata current() {
      return current;
    }

    @Override
    public TableMetadata refresh() {
      return current;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
      String file = metadataFileLocation("v" + ++version + ".metadata.json");
      TableMetadataParser.write(next, newOutputFile(file));
      current = TableMetadataParser.read(this, file);
    }

    @Override
    public FileIO io() {
      return this;
    }

    @Override
    public String metadataFileLocation(String name) {
      return location + "/metadata/" + name;
    }

    @Override
    public LocationProvider locationProvider() {
      return LocationProviders.locationsFor(location, Map.of());
    }

    @Override
    public InputFile newInputFile(String path) {
      return org.apache.iceberg.Files.localInput(path);
    }

    @Override
    public OutputFile newOutputFile(String path) {
      return org.apache.iceberg.Files.localOutput(path);
    }

    @Override
    public void deleteFile(String path) {
      assertTrue(Path.of(path).toFile().delete());
    }
  }
}
