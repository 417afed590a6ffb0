package io.plansim.internal.sql.resolve;

import io.plansim.internal.input.Limit;
import io.plansim.internal.sql.bind.CallNode;
import io.plansim.internal.sql.syntax.Syntax;
import io.plansim.internal.sql.syntax.Syntax.GroupBy;
import io.plansim.internal.sql.syntax.Syntax.Grouping;
import io.plansim.internal.sql.syntax.Syntax.Term;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Resolves the keys of one GROUP BY. */
record GroupResolver(SelectList list) {
  private static final Limit GROUPING_SETS = new Limit("grouping sets in one SQL GROUP BY", 4096);

  List<SqlNode> keys(GroupBy groupBy) {
    if (groupBy.all()) {
      List<SqlNode> keys = new ArrayList<>();
      list.nodes.forEach(item -> addUnaggregated(item, keys));
      return keys;
    }
    double sets =
        groupBy.keys().stream().mapToDouble(GroupResolver::sets).reduce(1, (a, b) -> a * b);
    GROUPING_SETS.check((long) sets, groupBy.at());
    return keys(groupBy.keys());
  }

  private static double sets(Term key) {
    if (!(key instanceof Grouping grouping)) {
      return 1;
    }
    return switch (grouping.form()) {
      case CUBE -> Math.pow(2, grouping.keys().size());
      case ROLLUP -> grouping.keys().size() + 1;
      case SETS -> grouping.keys().stream().mapToDouble(GroupResolver::sets).sum();
    };
  }

  private List<SqlNode> keys(List<Term> written) {
    return written.stream().map(this::key).filter(key -> !list.isIgnoredAsKey(key)).toList();
  }

  private SqlNode key(Term key) {
    if (key instanceof Grouping grouping) {
      SqlOperator operator =
          switch (grouping.form()) {
            case CUBE -> SqlStdOperatorTable.CUBE;
            case ROLLUP -> SqlStdOperatorTable.ROLLUP;
            case SETS -> SqlStdOperatorTable.GROUPING_SETS;
          };
      return sets(operator, keys(grouping.keys()));
    }
    return Syntax.isCall(key, Syntax.TUPLE)
        ? sets(SqlStdOperatorTable.ROW, keys(Syntax.elements(key)))
        : list.groupKey(key);
  }

  private static SqlNode sets(SqlOperator operator, List<SqlNode> keys) {
    return keys.isEmpty()
        ? new SqlNodeList(SqlParserPos.ZERO)
        : new SqlBasicCall(operator, keys, SqlParserPos.ZERO);
  }

  /** The largest parts of an item that read columns outside any aggregate. */
  private static void addUnaggregated(SqlNode node, List<SqlNode> keys) {
    if (!CallNode.contains(node, CallNode::isAggregateOrWindow)) {
      if (CallNode.contains(node, SqlIdentifier.class::isInstance)) {
        keys.add(node);
      }
    } else if (!CallNode.isAggregate(node)) {
      CallNode.operands(node).forEach(operand -> addUnaggregated(operand, keys));
    }
  }
}
