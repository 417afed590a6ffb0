package io.plansim.internal.sql.bind;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Join;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A join. Its kind changes nothing that Calcite does, so to Calcite it is an inner one. */
public final class JoinNode extends SqlJoin {
  /** The join as the logical tree will have it, but for its sides and condition. */
  public record Form(JoinKind kind, Join.Syntax syntax, Join.Modifiers modifiers, Position at) {}

  final Form form;

  public JoinNode(SqlNode left, SqlNode right, @Nullable SqlNode condition, Form form) {
    super(
        SqlParserPos.ZERO,
        left,
        SqlLiteral.createBoolean(false, SqlParserPos.ZERO),
        (condition == null ? JoinType.CROSS : JoinType.INNER).symbol(SqlParserPos.ZERO),
        right,
        (condition == null ? JoinConditionType.NONE : JoinConditionType.ON)
            .symbol(SqlParserPos.ZERO),
        condition);
    this.form = form;
  }

  /** Makes {@code (a, b) JOIN c} into {@code a, (b JOIN c)}. Any other join stays as it is. */
  public JoinNode underComma() {
    if (!(getLeft() instanceof JoinNode comma) || comma.form.syntax() != Join.Syntax.COMMA) {
      return this;
    }
    return new JoinNode(
        comma.getLeft(),
        new JoinNode(comma.getRight(), getRight(), getCondition(), form),
        null,
        comma.form);
  }
}
