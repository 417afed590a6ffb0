package io.plansim.internal.engine.yql.bind.value;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The pragmas that change what a script means.
 *
 * @param flags those that are set either way, by a pragma or by default
 * @param pathPrefixes by cluster; the empty name stands for all clusters
 */
public record LanguageOptions(
    Map<Flag, Boolean> flags, Map<String, String> pathPrefixes, long groupByLimit, long cubeLimit) {

  public static final LanguageOptions DEFAULT =
      new LanguageOptions(
          Map.of(
              Flag.SIMPLE_COLUMNS,
              true,
              Flag.UNORDERED_SUBQUERIES,
              true,
              Flag.CLASSIC_DIVISION,
              true),
          Map.of(),
          64,
          5);

  /** Each is named as its pragma is; {@code DisableX} turns X off. */
  public enum Flag {
    SIMPLE_COLUMNS,
    UNORDERED_SUBQUERIES,
    CLASSIC_DIVISION,
    POSITIONAL_UNION_ALL,
    AUTO_COMMIT,
    GROUP_BY_EXPR_AFTER_WHERE,
    COMPACT_GROUP_BY,
    EMIT_UNION_MERGE,
    ANSI_IN_FOR_EMPTY_OR_NULLABLE_ITEMS_COLLECTIONS
  }

  public boolean has(Flag flag) {
    return flags.getOrDefault(flag, false);
  }

  public LanguageOptions with(Flag flag, boolean on) {
    Map<Flag, Boolean> changed = new HashMap<>(flags);
    changed.put(flag, on);
    return new LanguageOptions(changed, pathPrefixes, groupByLimit, cubeLimit);
  }

  public LanguageOptions withPathPrefix(String cluster, String prefix) {
    Map<String, String> changed = new HashMap<>(pathPrefixes);
    changed.put(cluster.equalsIgnoreCase("yt") ? "" : cluster.toLowerCase(Locale.ROOT), prefix);
    return new LanguageOptions(flags, changed, groupByLimit, cubeLimit);
  }

  public LanguageOptions withGroupingLimits(long sets, long cubeKeys) {
    return new LanguageOptions(flags, pathPrefixes, sets, cubeKeys);
  }

  /** The path that the engine reads for one as written. */
  public String fullPath(String cluster, String path) {
    String prefix =
        pathPrefixes.getOrDefault(
            cluster.toLowerCase(Locale.ROOT), pathPrefixes.getOrDefault("", ""));
    if (prefix.isEmpty() || path.startsWith("/")) {
      return path;
    }
    return prefix + (prefix.endsWith("/") || path.isEmpty() ? "" : "/") + path;
  }
}
