package io.plansim.internal.engine.clickhouse.read;

import io.plansim.internal.input.InputException;
import io.plansim.internal.logical.Scan;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The table engines that are modelled. Replicated and shared ones read as their plain kin do. */
public enum TableEngine {
  MERGE_TREE,
  REPLACING_MERGE_TREE,
  /** Summing, aggregating and collapsing tables: FINAL always merges them. */
  FOLDING_MERGE_TREE,
  FILE,
  NUMBERS,
  /** Memory and the Log family, which are read whole. */
  MEMORY,
  DICTIONARY;

  private static final Pattern AFFIXES = Pattern.compile("(?s)^(replicated|shared)|\\s*\\(.*");
  private static final Set<String> READ_WHOLE =
      Set.of("memory", "log", "tinylog", "stripelog", "dictionary");

  public static TableEngine of(Scan scan) {
    if (scan.modifiers().function().equals("numbers")) {
      return NUMBERS;
    }
    String written = scan.table().engine().orElse("MergeTree");
    String name = AFFIXES.matcher(written.toLowerCase(Locale.ROOT)).replaceAll("");
    if (name.equals("file") || scan.modifiers().function().equals("file")) {
      return FILE;
    }
    if (READ_WHOLE.contains(name)) {
      return name.equals("dictionary") ? DICTIONARY : MEMORY;
    }
    if (!name.endsWith("mergetree")) {
      throw new InputException(
          scan.position(),
          "plansim does not model "
              + written
              + " tables such as "
              + scan.table().name()
              + "; it models the MergeTree and Log families, Memory, File and Dictionary");
    }
    return name.equals("mergetree")
        ? MERGE_TREE
        : name.equals("replacingmergetree") ? REPLACING_MERGE_TREE : FOLDING_MERGE_TREE;
  }

  public boolean hasGranules() {
    return this == MERGE_TREE || this == REPLACING_MERGE_TREE || this == FOLDING_MERGE_TREE;
  }
}
