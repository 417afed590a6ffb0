package io.plansim.internal.engine.tajo.rewrite;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Position;
import java.util.List;

/**
 * The inputs of one FROM clause and what connects them. The links form a tree whose root is the
 * first item: a chain in FROM order, with each IN subquery hanging from the item that it tests.
 */
public record JoinGraph(
    List<Item> items, List<Link> links, List<Predicate> predicates, Position position)
    implements Unordered {

  /**
   * A table, a derived table or an IN subquery.
   *
   * @param name what explanations call it
   * @param alias what Tajo calls it
   * @param rowWidth of all its columns, used or not
   */
  public record Item(Unordered input, String name, String alias, int rowWidth) {}

  /**
   * A written join between two items. Cross joins and commas are inner links with no predicate.
   *
   * @param otherTerms what an outer join's ON clause keeps besides join predicates
   */
  public record Link(int left, int right, JoinKind kind, List<Expr> otherTerms, Position position) {
    public boolean connects(Predicate predicate) {
      return predicate.first() == Math.min(left, right)
          && predicate.second() == Math.max(left, right);
    }
  }

  /** Where a join predicate stands when the ordering starts. */
  public enum Place {
    /** On the link between its two items. */
    LINK,
    /** On some other join, from where any join that has both its items may take it. */
    JOIN,
    /** In a filter above the joins, from where no outer join may take it. */
    FILTER
  }

  /** An equality of one column of each of two items; {@code first} is the earlier item. */
  public record Predicate(Expr expr, int first, int second, Place place, Position position) {}

  public boolean hasOuterJoin() {
    return links.stream().anyMatch(link -> link.kind().isOuter());
  }

  /** Tajo then also tries pairs that are not neighbours, and plans them as inner joins. */
  public boolean mixesOnlyFullAndInnerJoins() {
    return has(JoinKind.FULL) && has(JoinKind.INNER) && !has(JoinKind.LEFT) && !has(JoinKind.RIGHT);
  }

  private boolean has(JoinKind kind) {
    return links.stream().anyMatch(link -> link.kind() == kind);
  }
}
