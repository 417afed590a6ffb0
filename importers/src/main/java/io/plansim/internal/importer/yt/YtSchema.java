package io.plansim.internal.importer.yt;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.SortKey;
import java.util.ArrayList;
import java.util.List;

/**
 * What a table's schema says.
 *
 * @param written the value of the attribute
 * @param ytTypes YTsaurus's own name of each column's type
 */
record YtSchema(Yson written, List<Column> columns, List<String> ytTypes, List<SortKey> sortedBy) {

  static YtSchema of(Yson attributes) {
    List<Yson> entries =
        attributes.list("schema").stream().filter(entry -> !entry.flag("deleted")).toList();
    List<SortKey> keys = new ArrayList<>();
    for (Yson entry : entries) {
      entry
          .text("sort_order")
          .ifPresent(
              order -> keys.add(new SortKey(YtTypes.name(entry), order.equals("descending"))));
    }
    return new YtSchema(
        attributes.get("schema").orElseThrow(),
        entries.stream().map(YtTypes::column).toList(),
        entries.stream().map(YtTypes::scalarName).toList(),
        keys);
  }

  boolean isStrict() {
    return written.attributeMap().text("strict").map(Boolean::valueOf).orElse(true);
  }

  boolean hasUniqueKeys() {
    return written.attributeMap().flag("unique_keys");
  }
}
