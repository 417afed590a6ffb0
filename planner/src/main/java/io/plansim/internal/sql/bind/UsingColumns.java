package io.plansim.internal.sql.bind;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.expr.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlStarExclude;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/**
 * Says which side's column the bare name of a USING column means. Calcite does so in some clauses
 * only, and finds the name ambiguous in the others.
 */
final class UsingColumns {
  private final Validator validator;
  private final SqlNameMatcher matcher;
  private final SqlJoin from;

  UsingColumns(Validator validator, SqlJoin from) {
    this.validator = validator;
    this.matcher = validator.getCatalogReader().nameMatcher();
    this.from = from;
  }

  void qualifyIn(SqlSelect select) {
    SqlNodeList items = select.getSelectList();
    List<String> aliases = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      SqlNode item = items.get(i);
      if (item.getKind() == SqlKind.AS) {
        SqlCall as = (SqlCall) item;
        aliases.add(as.operand(1).toString());
        as.setOperand(0, qualified(as.operand(0)));
      } else if (item instanceof SqlIdentifier name && qualified(name) instanceof SqlCall either) {
        items.set(i, SqlValidatorUtil.addAlias(either, name.getSimple()));
      } else if (!(item instanceof SqlStarExclude)) {
        items.set(i, qualified(item));
      }
    }
    select.setWhere(select.getWhere() == null ? null : qualified(select.getWhere()));
    select.setHaving(select.getHaving() == null ? null : qualified(select.getHaving()));
    select.setQualify(select.getQualify() == null ? null : qualified(select.getQualify()));
    select.setGroupBy(
        select.getGroup() == null ? null : (SqlNodeList) qualified(select.getGroup()));
    if (select.getOrderList() != null) {
      Function<SqlIdentifier, SqlNode> unlessAlias =
          name -> matcher.indexOf(aliases, name.getSimple()) >= 0 ? name : meaning(name);
      select.setOrderBy((SqlNodeList) Validator.replaceNames(select.getOrderList(), unlessAlias));
    }
  }

  SqlNode qualified(SqlNode expr) {
    return Validator.replaceNames(expr, this::meaning);
  }

  private SqlNode meaning(SqlIdentifier name) {
    List<SqlNode> meanings = meanings(name, from);
    return meanings.size() == 1 ? meanings.get(0) : name;
  }

  private List<SqlNode> meanings(SqlIdentifier name, SqlNode item) {
    if (!(item instanceof SqlJoin join)) {
      RelDataType row = requireNonNull(validator.getNamespace(item)).getRowType();
      List<String> parts = List.of(((SqlCall) item).operand(1).toString(), name.getSimple());
      return matcher.field(row, name.getSimple()) == null
          ? List.of()
          : List.of(new SqlIdentifier(parts, name.getParserPosition()));
    }
    List<SqlNode> both = new ArrayList<>(meanings(name, join.getLeft()));
    both.addAll(meanings(name, join.getRight()));
    if (both.size() != 2 || !joinsOn(join, name)) {
      return both;
    }
    if (join.getJoinType() == JoinType.FULL) {
      return List.of(new SqlBasicCall(Operators.of(Op.COALESCE), both, name.getParserPosition()));
    }
    return List.of(both.get(join.getJoinType() == JoinType.RIGHT ? 1 : 0));
  }

  private boolean joinsOn(SqlJoin join, SqlIdentifier name) {
    return join.isNatural()
        || (join.getConditionType() == JoinConditionType.USING
            && join.getCondition() instanceof SqlNodeList columns
            && matcher.indexOf(SqlIdentifier.simpleNames(columns), name.getSimple()) >= 0);
  }
}
