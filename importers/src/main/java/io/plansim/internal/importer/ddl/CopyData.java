package io.plansim.internal.importer.ddl;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.LargeText;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Drops the rows that follow {@code COPY ... FROM stdin} in a dump. They are no SQL. */
final class CopyData implements LargeText.Cutter {
  private static final Pattern COPY = Pattern.compile("(?i)\\s*+(\\\\?COPY|FROM|\\))\\s");
  private static final Pattern FROM_STDIN = Pattern.compile("(?i)\\bFROM\\s++STDIN\\b");

  private long lines;
  private long openedOnLine;

  @Override
  public LargeText.Line judge(String line) {
    lines++;
    if (openedOnLine > 0) {
      openedOnLine = line.startsWith("\\.") && line.strip().length() == 2 ? 0 : openedOnLine;
      return LargeText.Line.DROPPED;
    }
    if (COPY.matcher(line).lookingAt() && FROM_STDIN.matcher(line).find()) {
      openedOnLine = lines;
      return LargeText.Line.LAST;
    }
    return LargeText.Line.KEPT;
  }

  void checkEnded(Path dump) {
    if (openedOnLine > 0) {
      throw new InputException(
          dump
              + ":"
              + openedOnLine
              + ": the rows of this COPY never end in \\.; was the dump cut short?");
    }
  }
}
