package io.plansim.internal.sql.bind;

import io.plansim.internal.input.InputException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.jspecify.annotations.Nullable;

/**
 * A function call, with the clauses that may follow an aggregate taken apart.
 *
 * @param operands the arguments, then the keys of any WITHIN GROUP, then the filter if there is one
 * @param isAggregateBySyntax whether it is written in a way that only an aggregate can be
 */
record WrittenCall(
    String name,
    List<SqlNode> operands,
    boolean distinct,
    @Nullable SqlNode filter,
    boolean isAggregateBySyntax) {

  private static final Set<SqlKind> CLAUSES =
      EnumSet.of(SqlKind.FILTER, SqlKind.WITHIN_GROUP, SqlKind.IGNORE_NULLS, SqlKind.RESPECT_NULLS);

  static WrittenCall of(SqlNode node, ParsedQuery parsed) {
    SqlNode filter = null;
    List<SqlNode> trailing = new ArrayList<>();
    SqlNode inner = node;
    while (CLAUSES.contains(inner.getKind())) {
      SqlCall clause = (SqlCall) inner;
      if (inner.getKind() == SqlKind.FILTER) {
        filter = clause.operand(1);
      } else if (inner.getKind() == SqlKind.WITHIN_GROUP) {
        trailing.add(clause.operand(1));
      }
      inner = clause.operand(0);
    }
    if (!(inner instanceof SqlCall call)) {
      throw new InputException(
          parsed.positionOf(node), "a function call must stand before this clause");
    }
    List<SqlNode> written = new ArrayList<>(call.getOperandList());
    written.addAll(trailing);
    List<SqlNode> operands = new ArrayList<>();
    for (SqlNode operand : written) {
      if (operand instanceof SqlNodeList keys) {
        keys.forEach(key -> operands.add(SelectNormalizer.bare(key)));
      } else if (operand != null && !(operand instanceof SqlIdentifier name && name.isStar())) {
        operands.add(operand);
      }
    }
    if (filter != null) {
      operands.add(filter);
    }
    SqlLiteral quantifier = call.getFunctionQuantifier();
    boolean distinct = quantifier != null && quantifier.getValue() == SqlSelectKeyword.DISTINCT;
    boolean aggregate =
        distinct || CLAUSES.contains(node.getKind()) || call.getOperator().isAggregator();
    return new WrittenCall(
        parsed.names().apply(call.getOperator().getName()), operands, distinct, filter, aggregate);
  }

  String lowerName() {
    return name.toLowerCase(Locale.ROOT);
  }
}
