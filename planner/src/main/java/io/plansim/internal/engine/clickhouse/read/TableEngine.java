package io.plansim.internal.engine.clickhouse.read;

import io.plansim.internal.input.InputException;
import io.plansim.internal.logical.Scan;
import java.util.Locale;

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

  public static TableEngine of(Scan scan) {
    if (scan.modifiers().function().equals("numbers")) {
      return NUMBERS;
    }
    String written = scan.table().engine().orElse("MergeTree");
    String name =
        written.toLowerCase(Locale.ROOT).replaceAll("(?s)^(replicated|shared)|\\s*\\(.*", "");
    if (name.equals("file") || scan.modifiers().function().equals("file")) {
      return FILE;
    }
    if (name.matches("memory|(tiny|stripe)?log|dictionary")) {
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
