package io.plansim.internal.sql.bind;

import io.plansim.internal.input.Position;
import io.plansim.internal.logical.SetOperation;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A chain of one set operator. Calcite's take two inputs, so it gets a balanced tree of links. */
public final class SetNode extends SqlBasicCall implements QueryNode {
  final SetOperation.Kind kind;
  final boolean all;
  final List<QueryNode> branches;
  private final Position at;

  /** There are at least two branches. */
  public SetNode(SetOperation.Kind kind, boolean all, List<QueryNode> branches, Position at) {
    super(operator(kind, all), halves(operator(kind, all), branches), SqlParserPos.ZERO);
    this.kind = kind;
    this.all = all;
    this.branches = branches;
    this.at = at;
  }

  private static SqlOperator operator(SetOperation.Kind kind, boolean all) {
    return switch (kind) {
      case UNION -> all ? SqlStdOperatorTable.UNION_ALL : SqlStdOperatorTable.UNION;
      case INTERSECT -> all ? SqlStdOperatorTable.INTERSECT_ALL : SqlStdOperatorTable.INTERSECT;
      case EXCEPT -> all ? SqlStdOperatorTable.EXCEPT_ALL : SqlStdOperatorTable.EXCEPT;
    };
  }

  private static List<SqlNode> halves(SqlOperator operator, List<QueryNode> branches) {
    int half = branches.size() / 2;
    return Stream.of(branches.subList(0, half), branches.subList(half, branches.size()))
        .map(
            part ->
                part.size() == 1
                    ? part.get(0).node()
                    : new SqlBasicCall(operator, halves(operator, part), SqlParserPos.ZERO))
        .toList();
  }

  @Override
  public Position at() {
    return at;
  }

  @Override
  public List<String> names() {
    return branches.get(0).names();
  }

  @Override
  public List<String> fields() {
    return branches.get(0).fields();
  }
}
