package io.plansim.internal.document;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import java.util.regex.Pattern;

/**
 * A migration. Files of version 1 may hold {@code {type: decimal(15,2)}} and {@code {rows:
 * 25,000}}, which YAML cuts at the comma, and a stored file must open in every later release.
 */
final class UnquotedCommas {
  /** A key in braces that has no colon: the rest of a value that a comma has cut. */
  static final class CutValue extends InputException {
    CutValue(Position position, String problem) {
      super(position, problem);
    }
  }

  private static final String TYPE = "\\w++[(<][^{}\\[\\]:\"\\\\\n]{0,2000}[)>]";
  private static final String NUMBER = "\\d++,\\d(?:,?\\d){0,30}+(?: ?[\\w.%]){0,30}+";
  private static final Pattern FIELD =
      Pattern.compile("([{,]\\s*+\\w++: ++)(" + TYPE + "|" + NUMBER + ")(?=\\s*+[,}])");

  private UnquotedCommas() {}

  static Source quoted(Source file) {
    return Source.of(file.name(), FIELD.matcher(file.text()).replaceAll("$1\"$2\""));
  }
}
