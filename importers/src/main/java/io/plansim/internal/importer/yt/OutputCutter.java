package io.plansim.internal.importer.yt;

import io.plansim.internal.input.LargeText;

/** Cuts a file of many commands' outputs after each line that ends one. */
final class OutputCutter implements LargeText.Cutter {
  private int depth;
  private boolean inString;

  @Override
  public LargeText.Line judge(String line) {
    char last = ' ';
    for (int at = 0; at < line.length(); at++) {
      char next = line.charAt(at);
      if (next == '"') {
        inString = !inString;
      } else if (inString) {
        at += next == '\\' ? 1 : 0;
      } else if (next == '{' || next == '[' || next == '<') {
        depth++;
      } else if (next == '}' || next == ']' || next == '>') {
        depth--;
      }
      last = next > ' ' ? next : last;
    }
    boolean ends = depth == 0 && !inString && "}]#;".indexOf(last) >= 0;
    return ends ? LargeText.Line.LAST : LargeText.Line.KEPT;
  }
}
