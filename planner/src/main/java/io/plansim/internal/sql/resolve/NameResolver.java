package io.plansim.internal.sql.resolve;

import io.plansim.internal.expr.Op;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.sql.Dialect.Feature;
import io.plansim.internal.sql.bind.CallNode;
import io.plansim.internal.sql.bind.FromItem;
import io.plansim.internal.sql.resolve.VisibleTable.Column;
import io.plansim.internal.sql.syntax.Syntax;
import io.plansim.internal.sql.syntax.Syntax.Call;
import io.plansim.internal.sql.syntax.Syntax.Constant;
import io.plansim.internal.sql.syntax.Syntax.Lambda;
import io.plansim.internal.sql.syntax.Syntax.Name;
import io.plansim.internal.sql.syntax.Syntax.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;

/** Says what a name in an expression of one SELECT stands for. */
final class NameResolver {
  private final Scope scope;
  private final TermResolver terms;

  /** The aliases being spelled out. In its own definition an alias means the column. */
  private final Set<String> expanding = new HashSet<>();

  private final List<String> lambdaParameters = new ArrayList<>();

  /** In HAVING and ORDER BY, outside aggregates, an alias hides a column that is not grouped. */
  private boolean afterGrouping;

  /** The relations that go first for a name in ON: those since the last comma. */
  List<VisibleTable> nearest = List.of();

  NameResolver(Scope scope, TermResolver terms) {
    this.scope = scope;
    this.terms = terms;
  }

  SqlNode resolve(Name name) {
    String first = scope.dialect.key(name.parts().get(0));
    if (lambdaParameters.contains(first)) {
      return terms.resolve(new Call(name.at(), Syntax.PARAMETER, new Constant(name.at(), first)));
    }
    String simple = name.parts().size() == 1 && !expanding.contains(first) ? first : "";
    Term alias = scope.aliases.get(simple);
    List<Column> own = scope.columns(name.parts(), nearest);
    own = own.isEmpty() ? scope.columns(name) : own;
    if (alias != null && hides(own)) {
      return definition(simple, alias);
    }
    Optional<Term> inherited = scope.definitions.term(simple);
    for (Scope level = scope; level != null; level = level.outer) {
      List<Column> columns = level == scope ? own : level.columns(name);
      if (!columns.isEmpty()) {
        return column(only(columns, name), name.parts().size() == 1, level, name.at());
      } else if (alias != null) {
        return definition(simple, alias);
      } else if (inherited.isPresent()) {
        return definition(simple, inherited.get());
      }
    }
    return noColumn(name);
  }

  /** Whether an alias goes before these columns of its name. */
  private boolean hides(List<Column> columns) {
    return scope.has(Feature.CLICKHOUSE_NAMES)
        || columns.size() > 1
        || (afterGrouping && !scope.grouped.containsAll(columns));
  }

  static Column only(List<Column> columns, Name name) {
    if (columns.size() > 1) {
      throw new InputException(
          name.at(),
          "several columns are called '" + name.last() + "'; put its table's name before it");
    }
    return columns.get(0);
  }

  private SqlNode noColumn(Name name) {
    Position at = name.at();
    String word = at.text().toUpperCase(Locale.ROOT);
    if (scope.resolver.vocabulary.isNiladic(word)) {
      return terms.resolve(new Call(at, word));
    }
    for (int length = name.parts().size() - 1; length > 0; length--) {
      if (scope.knows(new Name(at, name.parts().subList(0, length)))) {
        Name whole = new Name(at, name.parts().subList(0, name.parts().size() - 1));
        return terms.resolve(
            new Call(at, Syntax.TUPLE_ELEMENT, whole, new Constant(at, name.last())));
      }
    }
    throw scope.unknown(name);
  }

  /** A column of this SELECT. By its bare name, one of USING may stand for the other side's too. */
  SqlNode column(Column column, boolean bare, Position at) {
    return scope.resolver.nested(0, at, () -> column(column, bare, scope, at));
  }

  private SqlNode column(Column column, boolean bare, Scope level, Position at) {
    List<Column> meant = bare ? level.merged.get(column) : null;
    if (meant != null) {
      List<SqlNode> sides = meant.stream().map(side -> column(side, false, level, at)).toList();
      return sides.size() == 1
          ? sides.get(0)
          : CallNode.of(Op.COALESCE, Op.COALESCE.symbol(), sides, at);
    }
    FromItem item = column.relation().item;
    return level == scope
        ? item.column(column.index(), column.name(), at)
        : item.outerColumn(column.index(), at);
  }

  SqlNode definition(String alias, Term term) {
    String key = scope.dialect.key(alias);
    boolean entered = expanding.add(key);
    SqlNode node = afterGrouping(false, () -> terms.resolve(term));
    if (entered) {
      expanding.remove(key);
    }
    return node;
  }

  <T> T afterGrouping(boolean after, Supplier<T> work) {
    boolean before = afterGrouping;
    afterGrouping = after;
    T result = work.get();
    afterGrouping = before;
    return result;
  }

  /** Only the columns that a lambda's body reads matter to a plan. */
  SqlNode lambda(Lambda lambda) {
    int before = lambdaParameters.size();
    lambda.parameters().forEach(name -> lambdaParameters.add(scope.dialect.key(name)));
    SqlNode body = terms.resolve(lambda.body());
    lambdaParameters.subList(before, lambdaParameters.size()).clear();
    return CallNode.of(Op.FUNCTION, "lambda", List.of(body), lambda.at());
  }
}
