package io.plansim.internal.sql;

import io.plansim.internal.sql.bind.ParsedQuery;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.jspecify.annotations.Nullable;

/** The names that stand in a query's FROM clauses, found without a catalog. */
final class TableNames extends SqlBasicVisitor<@Nullable Void> {
  private final Set<List<String>> read = new LinkedHashSet<>();
  private final Set<List<String>> defined = new HashSet<>();
  private final UnaryOperator<String> spelling;

  private TableNames(UnaryOperator<String> spelling) {
    this.spelling = spelling;
  }

  /** Each as its dot-separated parts. A name that a WITH defines is left out. */
  static Set<List<String>> in(ParsedQuery query, Dialect dialect) {
    TableNames names = new TableNames(query.names());
    query.tree().accept(names);
    Set<String> keys =
        names.defined.stream().map(name -> dialect.key(name.get(0))).collect(Collectors.toSet());
    names.read.removeIf(name -> name.size() == 1 && keys.contains(dialect.key(name.get(0))));
    return names.read;
  }

  @Override
  public @Nullable Void visit(SqlCall call) {
    if (call instanceof SqlSelect select) {
      addFrom(select.getFrom());
    } else if (call instanceof SqlWithItem item) {
      defined.add(partsOf(item.name));
    }
    return super.visit(call);
  }

  private void addFrom(@Nullable SqlNode item) {
    if (item instanceof SqlIdentifier name) {
      read.add(partsOf(name));
    } else if (item instanceof SqlJoin join) {
      addFrom(join.getLeft());
      addFrom(join.getRight());
    } else if (item instanceof SqlCall call && call.getKind() == SqlKind.AS) {
      addFrom(call.operand(0));
    }
  }

  private List<String> partsOf(SqlIdentifier name) {
    return name.names.stream().map(spelling).toList();
  }
}
