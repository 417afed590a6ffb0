package io.plansim.internal.calcite;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.logical.Clause;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;

/** Writes the parts of a tree that YQL spells in its own way, and that no dialect can reach. */
public final class YqlSql extends RelSql {
  private final YqlForms forms = new YqlForms();
  private final Set<RelNode> computingKeys = Collections.newSetFromMap(new IdentityHashMap<>());

  public YqlSql(SqlDialect dialect, Catalog catalog) {
    super(dialect, catalog);
  }

  @Override
  RelNode adapted(RelNode query) {
    RelNode plain = query.accept(forms);
    // YQL has no comparison with SOME or ALL.
    RelNode root = forms.hasQuantifier() ? decorrelated(query).accept(forms) : plain;
    return root instanceof Join || root instanceof Filter
        ? LogicalProject.create(
            root,
            List.of(),
            root.getCluster().getRexBuilder().identityProjects(root.getRowType()),
            root.getRowType(),
            Set.of())
        : root;
  }

  @Override
  public String write(RelNode query) {
    String select = super.write(query);
    return forms.declarations() + select;
  }

  @Override
  List<String> nameOf(Table table) {
    return Stream.concat(table.cluster().stream(), Stream.of(table.name())).toList();
  }

  @Override
  protected Result dispatch(RelNode node) {
    if (node instanceof Join join) {
      return join(join);
    }
    // YQL groups by an expression only under a name, so a subquery gives it one.
    if (node instanceof Aggregate aggregate
        && aggregate.getInput() instanceof Project project
        && aggregate.getGroupSet().asList().stream()
            .anyMatch(key -> !(project.getProjects().get(key) instanceof RexInputRef))) {
      computingKeys.add(project);
    }
    Result written = super.dispatch(node);
    return computingKeys.contains(node)
        ? result(written.asFrom(), List.of(Clause.FROM), node, null)
        : written;
  }

  private Result join(Join join) {
    Result left = visitInput(join, 0).resetAlias();
    Result right = visitInput(join, 1).resetAlias();
    // YQL has no parentheses around a join.
    if (right.asFrom().getKind() == SqlKind.JOIN) {
      right = selecting(right, right.asFrom(), join.getRight()).resetAlias();
    }
    JoinType type = typeOf(join);
    boolean isCross = type == JoinType.CROSS;
    SqlNode written =
        new SqlJoin(
            POS,
            left.asFrom(),
            SqlLiteral.createBoolean(false, POS),
            type.symbol(POS),
            right.asFrom(),
            (isCross ? JoinConditionType.NONE : JoinConditionType.ON).symbol(POS),
            isCross
                ? null
                : convertConditionToSqlNode(
                    join.getCondition(), left.qualifiedContext(), right.qualifiedContext()));
    return join.getJoinType().projectsRight()
        ? result(written, left, right)
        : selecting(left, written, join);
  }

  private static JoinType typeOf(Join join) {
    boolean meetsOneRow = join.getJoinType() == JoinRelType.LEFT && isOneRow(join.getRight());
    if (join.getCondition().isAlwaysTrue()
        && (join.getJoinType() == JoinRelType.INNER || meetsOneRow)) {
      return JoinType.CROSS;
    }
    return switch (join.getJoinType()) {
      case SEMI -> JoinType.LEFT_SEMI_JOIN;
      case ANTI -> JoinType.LEFT_ANTI_JOIN;
      default -> joinType(join.getJoinType());
    };
  }

  private static boolean isOneRow(RelNode node) {
    return node instanceof Project project
        ? isOneRow(project.getInput())
        : node instanceof Aggregate aggregate && aggregate.getGroupCount() == 0;
  }

  /** A SELECT of the columns of {@code source}, under the names that {@code node} has for them. */
  private Result selecting(Result source, SqlNode from, RelNode node) {
    List<SqlNode> columns = new ArrayList<>();
    Context context = source.qualifiedContext();
    for (RelDataTypeField field : node.getRowType().getFieldList()) {
      columns.add(as(context.field(field.getIndex()), field.getName()));
    }
    SqlSelect select =
        new SqlSelect(
            POS,
            SqlNodeList.EMPTY,
            new SqlNodeList(columns, POS),
            from,
            null,
            null,
            null,
            SqlNodeList.EMPTY,
            null,
            null,
            null,
            null,
            null);
    Result selected = result(select, List.of(Clause.FROM, Clause.SELECT), node, null);
    return result(selected.asFrom(), List.of(Clause.FROM), node, null);
  }
}
