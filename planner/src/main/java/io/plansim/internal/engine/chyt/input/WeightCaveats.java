package io.plansim.internal.engine.chyt.input;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.chyt.settings.ChytSettings;
import io.plansim.internal.input.Warning;

/** How far a count of streams can be trusted. For explaining runs. */
public final class WeightCaveats {
  private WeightCaveats() {}

  public static void add(TableRead read, Reasons why) {
    String name = read.table.name();
    if (read.isPruned()) {
      why.estimated("the share of " + name + " that the filter on its sort key leaves");
    }
    if (read.hasRowRanges()) {
      why.estimated("the rows that the path selects are taken to be of average weight");
    }
    if (read.hasKeyRanges()) {
      why.assumed("the key ranges in the path are taken to cover all of " + name);
    }
    if (read.lacksColumnBytes()) {
      why.assumed("the catalog lacks the bytes of the columns read from " + name);
    }
    if (read.tables().stream().anyMatch(Table::dynamic)
        && why.get(ChytSettings.DYNAMIC_STORE_READ)) {
      String message =
          "reading %s fails unless it is mounted with enable_dynamic_store_read, or %s is 0"
              .formatted(name, ChytSettings.DYNAMIC_STORE_READ);
      why.warn(new Warning("dynamic-store", message, read.position));
    }
  }

  public static void ofCuts(long streams, Weight weight, int keyPrefix, Reasons why) {
    if (streams > weight.rows()) {
      why.estimated("there are fewer rows than streams requested");
    } else if (streams > 1 && keyPrefix > 0) {
      why.estimated("cuts fall between keys, so the real streams differ in number and weight");
    }
  }
}
