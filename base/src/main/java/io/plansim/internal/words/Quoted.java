package io.plansim.internal.words;

/** Text in single quotes, so that what reads it takes it as one value. */
public final class Quoted {
  private Quoted() {}

  /** For standard SQL, which doubles a quote. */
  public static String sql(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** For ClickHouse and YQL. It stays on one line, so it cannot end a shell's here-document. */
  public static String backslashed(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'";
  }

  /** For a POSIX shell. */
  public static String shell(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }
}
