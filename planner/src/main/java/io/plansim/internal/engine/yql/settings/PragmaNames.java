package io.plansim.internal.engine.yql.settings;

import java.util.Locale;

/** How the engine matches names: ASCII case and inner underscores count for nothing. */
final class PragmaNames {
  private static final int MOST_INNER_UNDERSCORES = 4;

  private PragmaNames() {}

  static String canonical(String qualifiedName) {
    int inner = startOfInnerPart(qualifiedName);
    String name =
        qualifiedName.substring(0, inner) + qualifiedName.substring(inner).replace("_", "");
    return name.toLowerCase(Locale.ROOT);
  }

  static boolean hasTooManyUnderscores(String qualifiedName) {
    String inner = qualifiedName.substring(startOfInnerPart(qualifiedName));
    return inner.contains("__")
        || inner.chars().filter(letter -> letter == '_').count() > MOST_INNER_UNDERSCORES;
  }

  private static int startOfInnerPart(String qualifiedName) {
    int start = qualifiedName.indexOf('.') + 1;
    while (qualifiedName.startsWith("_", start)) {
      start++;
    }
    return start;
  }
}
