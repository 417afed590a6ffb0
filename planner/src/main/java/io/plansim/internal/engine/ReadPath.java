package io.plansim.internal.engine;

/**
 * A table that a script reads, or a range of the tables in a directory.
 *
 * @param cluster YTsaurus's cluster or ClickHouse's database; empty for the default one
 * @param least the first name of a range; it and {@code most} are included, and empty if open
 * @param suffix what follows each name of a range in its table's path, with its slash
 */
public record ReadPath(
    String cluster, String path, Kind kind, String least, String most, String suffix) {
  public enum Kind {
    TABLE,
    RANGE,
    /** Only the directory's listing is read. */
    LISTING,
    /** It is on no server. */
    FILE
  }

  public static ReadPath table(String cluster, String path) {
    return new ReadPath(cluster, path, Kind.TABLE, "", "", "");
  }

  public static ReadPath file(String path) {
    return new ReadPath("", path, Kind.FILE, "", "", "");
  }

  public static ReadPath range(
      String cluster, String directory, String least, String most, String suffix) {
    return new ReadPath(cluster, directory, Kind.RANGE, least, most, suffix);
  }

  public static ReadPath listing(String cluster, String directory) {
    return new ReadPath(cluster, directory, Kind.LISTING, "", "", "");
  }
}
