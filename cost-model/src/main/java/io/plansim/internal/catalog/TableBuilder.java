package io.plansim.internal.catalog;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Collects what is known of a table. {@link Table} says what each field means. */
public final class TableBuilder {
  private String name;
  private long rows;
  private long bytes;
  private List<Column> columns = List.of();
  private Optional<String> cluster = Optional.empty();
  private OptionalLong diskBytes = OptionalLong.empty();
  private OptionalLong uncompressedBytes = OptionalLong.empty();
  private OptionalLong textBytes = OptionalLong.empty();
  private OptionalLong chunks = OptionalLong.empty();
  private Optional<Layout> layout = Optional.empty();
  private List<SortKey> sortedBy = List.of();
  private boolean uniqueKeys;
  private List<String> primaryKey = List.of();
  private boolean dynamic;
  private boolean fixed;
  private Optional<String> erasure = Optional.empty();
  private List<String> partitionedBy = List.of();
  private List<Partition> partitions = List.of();
  private Optional<String> engine = Optional.empty();
  private Optional<String> format = Optional.empty();
  private List<Part> parts = List.of();
  private List<Projection> projections = List.of();
  private long minCompressBlockSize;
  private Optional<FirstFile> firstFile = Optional.empty();
  private boolean strict = true;
  private ClickHouseTable clickHouse = ClickHouseTable.NONE;
  private List<String> notModelled = List.of();

  TableBuilder(String name, long rows, long bytes) {
    this.name = name;
    this.rows = rows;
    this.bytes = bytes;
  }

  TableBuilder(Table table) {
    this(table.name(), table.rows(), table.bytes());
    columns = table.columns();
    cluster = table.cluster();
    diskBytes = table.diskBytes();
    uncompressedBytes = table.uncompressedBytes();
    textBytes = table.textBytes();
    chunks = table.statedChunks();
    layout = table.statedLayout();
    sortedBy = table.sortedBy();
    uniqueKeys = table.uniqueKeys();
    primaryKey = table.primaryKey();
    dynamic = table.dynamic();
    fixed = table.fixed();
    erasure = table.erasure();
    partitionedBy = table.partitionedBy();
    partitions = table.partitions();
    engine = table.engine();
    format = table.format();
    parts = table.parts();
    projections = table.projections();
    minCompressBlockSize = table.minCompressBlockSize();
    firstFile = table.firstFile();
    strict = table.strict();
    clickHouse = table.clickHouse();
    notModelled = table.notModelled();
  }

  public TableBuilder name(String name) {
    this.name = name;
    return this;
  }

  public TableBuilder rows(long rows) {
    this.rows = rows;
    return this;
  }

  public TableBuilder bytes(long bytes) {
    this.bytes = bytes;
    return this;
  }

  public TableBuilder columns(List<Column> columns) {
    this.columns = ColumnList.indexed(columns);
    return this;
  }

  /** Like {@link #columns}, in little memory where thousands of tables are alike. */
  public TableBuilder compactColumns(List<Column> columns) {
    this.columns = ColumnList.indexed(columns).compact();
    return this;
  }

  public TableBuilder cluster(String cluster) {
    this.cluster = Optional.of(cluster);
    return this;
  }

  public TableBuilder diskBytes(long diskBytes) {
    this.diskBytes = OptionalLong.of(diskBytes);
    return this;
  }

  public TableBuilder uncompressedBytes(long uncompressedBytes) {
    this.uncompressedBytes = OptionalLong.of(uncompressedBytes);
    return this;
  }

  public TableBuilder textBytes(long textBytes) {
    this.textBytes = OptionalLong.of(textBytes);
    return this;
  }

  public TableBuilder chunks(long chunks) {
    this.chunks = OptionalLong.of(chunks);
    return this;
  }

  public TableBuilder layout(Layout layout) {
    this.layout = Optional.of(layout);
    return this;
  }

  public TableBuilder sortedBy(List<SortKey> sortedBy) {
    this.sortedBy = List.copyOf(sortedBy);
    return this;
  }

  public TableBuilder uniqueKeys(boolean uniqueKeys) {
    this.uniqueKeys = uniqueKeys;
    return this;
  }

  public TableBuilder primaryKey(List<String> primaryKey) {
    this.primaryKey = List.copyOf(primaryKey);
    return this;
  }

  public TableBuilder dynamic(boolean dynamic) {
    this.dynamic = dynamic;
    return this;
  }

  public TableBuilder fixed(boolean fixed) {
    this.fixed = fixed;
    return this;
  }

  public TableBuilder erasure(String erasure) {
    this.erasure = Optional.of(erasure);
    return this;
  }

  public TableBuilder partitionedBy(List<String> partitionedBy) {
    this.partitionedBy = List.copyOf(partitionedBy);
    return this;
  }

  public TableBuilder partitions(List<Partition> partitions) {
    this.partitions = List.copyOf(partitions);
    return this;
  }

  public TableBuilder engine(String engine) {
    this.engine = Optional.of(engine);
    return this;
  }

  public TableBuilder format(String format) {
    this.format = Optional.of(format);
    return this;
  }

  public TableBuilder parts(List<Part> parts) {
    this.parts = List.copyOf(parts);
    return this;
  }

  public TableBuilder projections(List<Projection> projections) {
    this.projections = List.copyOf(projections);
    return this;
  }

  public TableBuilder minCompressBlockSize(long minCompressBlockSize) {
    this.minCompressBlockSize = minCompressBlockSize;
    return this;
  }

  public TableBuilder firstFile(FirstFile file) {
    this.firstFile = Optional.of(file);
    return this;
  }

  public TableBuilder strict(boolean strict) {
    this.strict = strict;
    return this;
  }

  public TableBuilder notModelled(List<String> features) {
    this.notModelled = List.copyOf(features);
    return this;
  }

  public TableBuilder clickHouse(ClickHouseTable clickHouse) {
    this.clickHouse = clickHouse;
    return this;
  }

  public Table build() {
    return new Table(
        name,
        rows,
        bytes,
        columns,
        cluster,
        diskBytes,
        uncompressedBytes,
        textBytes,
        chunks,
        layout,
        sortedBy,
        uniqueKeys,
        primaryKey,
        dynamic,
        fixed,
        erasure,
        partitionedBy,
        partitions,
        engine,
        format,
        parts,
        projections,
        minCompressBlockSize,
        strict,
        notModelled,
        firstFile,
        clickHouse);
  }
}
