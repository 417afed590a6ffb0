package io.plansim.internal.engine.chyt.select;

import io.plansim.internal.engine.chyt.input.TableRead;
import io.plansim.internal.engine.chyt.input.YtTable;
import io.plansim.internal.input.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first join of a SELECT whose leftmost source is a YT table: the one that CHYT examines.
 *
 * @param name its two sides
 * @param right the right side as a sorted join reads it; null unless this is a two-table join
 * @param besideIn whether the SELECT has an IN with a subquery or a table, outside HAVING
 * @param equalities the bare columns of the left table that the condition equates
 * @param madeInner whether it is written as a product, with its equalities in WHERE
 * @param followed whether more joins follow
 */
public record FirstJoin(
    String name,
    Kind kind,
    boolean global,
    TableRead left,
    @Nullable TableRead right,
    boolean besideIn,
    List<Equality> equalities,
    int keyPrefix,
    boolean madeInner,
    boolean followed,
    Position position) {

  /** The kinds that CHYT tells apart. */
  public enum Kind {
    INNER_OR_LEFT,
    RIGHT_OR_FULL,
    CROSS
  }

  /** {@code right} is empty if that side is an expression. */
  public record Equality(String left, String right) {}

  /** The leading sort columns of the left table that the join matches. */
  public static int keyPrefix(YtTable left, @Nullable YtTable right, List<Equality> equalities) {
    List<String> leftKey = left.isSingle() ? left.key() : List.of();
    List<String> rightKey = right == null ? List.of() : right.key();
    int prefix = 0;
    for (String column : leftKey) {
      boolean matched =
          right == null
              ? equalities.stream().anyMatch(equality -> equality.left().equals(column))
              : prefix < rightKey.size()
                  && equalities.contains(new Equality(column, rightKey.get(prefix)));
      if (!matched) {
        break;
      }
      prefix++;
    }
    return prefix;
  }

  public boolean isOfTwoTables() {
    return right != null;
  }

  public boolean needsSortedInput() {
    return isOfTwoTables() || kind == Kind.RIGHT_OR_FULL;
  }
}
