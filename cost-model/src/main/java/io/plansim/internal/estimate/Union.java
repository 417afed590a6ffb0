package io.plansim.internal.estimate;

import io.plansim.internal.catalog.ColumnType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of several inputs, one after another. */
final class Union {
  /** A column with this share of distinct values is an id, which another table will not repeat. */
  private static final double NEARLY_UNIQUE = 0.9;

  private Union() {}

  static Estimate of(List<Estimate> inputs, List<int[]> inputIds, int[] outputIds) {
    double rows = 0;
    double most = 0;
    Basis basis = Basis.known(0, 0);
    for (Estimate input : inputs) {
      rows += input.rows();
      most += input.basis.mostRows();
      basis = basis.with(input.basis);
    }
    Lineage origin = new Lineage(rows, null);
    Columns columns = new Columns(outputIds.length);
    for (int place = 0; place < outputIds.length; place++) {
      MergedColumn merged = new MergedColumn();
      for (int i = 0; i < inputs.size(); i++) {
        merged.add(inputs.get(i), inputIds.get(i)[place]);
      }
      columns.add(outputIds[place], merged.column(origin), merged.distinct);
    }
    return columns.toEstimate(rows, Keys.NONE, basis.carried(rows, most));
  }

  /**
   * Inputs are taken to share their values, unless their ranges are apart or the values are ids.
   */
  private static final class MergedColumn {
    private @Nullable ColumnEstimate first;
    private double bytes;
    private double nulls;
    private double topRows;
    private double domain;
    private double distinct;
    private boolean bounded = true;
    private double min = Double.MAX_VALUE;
    private double max = -Double.MAX_VALUE;

    void add(Estimate input, int id) {
      if (!input.has(id) || (input.rows() == 0 && first != null)) {
        nulls += input.rows();
        return;
      }
      ColumnEstimate column = input.column(id);
      ColumnEstimate model = first == null ? column : first;
      boolean bringsNewValues = first != null && bringsNewValues(column, model);
      domain = bringsNewValues ? domain + column.domain() : Math.max(domain, column.domain());
      distinct = Math.min(domain, distinct + input.distinct(id));
      bytes += input.rows() * column.width();
      nulls += input.rows() * column.nullShare();
      double ownTopRows = input.rows() * column.topShare();
      topRows = bringsNewValues ? Math.max(topRows, ownTopRows) : topRows + ownTopRows;
      // The bounds of a string are places between those of its own catalog column.
      bounded &=
          column.bounded()
              && column.type().kind() == model.type().kind()
              && (column.type().isFixedWidth() || Objects.equals(column.source(), model.source()));
      min = Math.min(min, column.min());
      max = Math.max(max, column.max());
      first = model;
    }

    private boolean bringsNewValues(ColumnEstimate column, ColumnEstimate model) {
      boolean rangeIsApart =
          bounded && column.bounded() && (column.min() > max || column.max() < min);
      boolean isId =
          (column.distinctGuessed() || column.domain() >= NEARLY_UNIQUE * column.owner().rows)
              && (column.owner().table == null
                  || !column.owner().table.equals(model.owner().table));
      return rangeIsApart || isId;
    }

    ColumnEstimate column(Lineage origin) {
      ColumnEstimate model = first != null ? first : new ColumnEstimate(ColumnType.ANY, 1, origin);
      ColumnEstimate column =
          bounded && first != null
              ? model.withBounds(min, max)
              : model.mappedTo(model.type(), domain, model.distinctGuessed());
      return column
          .movedTo(origin, domain)
          .withWidth(bytes > 0 || first == null ? bytes / origin.rows : model.width())
          .withNullShare(Math.min(1, nulls / origin.rows))
          .withTopShare(Math.min(1, topRows / origin.rows));
    }
  }
}
