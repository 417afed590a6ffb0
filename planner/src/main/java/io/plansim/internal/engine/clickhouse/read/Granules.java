package io.plansim.internal.engine.clickhouse.read;

import io.plansim.internal.engine.clickhouse.read.PartLayout.Selection;
import io.plansim.internal.estimate.TableSize;
import io.plansim.internal.number.Saturating;
import java.util.ArrayList;
import java.util.List;

/**
 * What key pruning leaves of a table or a projection.
 *
 * @param selections one for each part that keeps a granule
 * @param total the granules before pruning
 */
public record Granules(List<Selection> selections, long count, long rows, long parts, long total) {
  static Granules of(TableSize size, Ranges firstKey) {
    return of(PartLayout.of(size), PartLayout.partsPerLayout(size), firstKey);
  }

  static Granules of(List<PartLayout> layouts, long partsPerLayout, Ranges firstKey) {
    List<Selection> selections = new ArrayList<>();
    long count = 0;
    long rows = 0;
    long parts = 0;
    long total = 0;
    for (PartLayout part : layouts) {
      Selection selection = part.select(firstKey);
      total = Saturating.add(total, part.granules());
      if (selection.granules() > 0) {
        selections.add(selection);
        count = Saturating.add(count, selection.granules());
        rows = Saturating.add(rows, selection.rows());
        double share = (double) selection.granules() / (double) part.granules();
        parts += (long) Math.ceil(share * (double) partsPerLayout);
      }
    }
    return new Granules(selections, count, rows, parts, total);
  }

  public boolean dropsAny() {
    return count < total;
  }

  /** Whether the catalog says where the keys of every part lie. */
  boolean hasBounds() {
    return selections.stream().allMatch(kept -> kept.part().hasBounds());
  }
}
