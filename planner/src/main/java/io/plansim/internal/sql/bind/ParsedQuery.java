package io.plansim.internal.sql.bind;

import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * A parser's tree. Binding never changes it.
 *
 * @param places where in the script each of the parser's positions is
 * @param names the script's spelling of each name in the tree
 */
public record ParsedQuery(
    SqlNode tree, Function<SqlParserPos, Position> places, UnaryOperator<String> names) {

  /** A subscript whose name is this and a type stands for a cast to that type. */
  public static final String CAST_PREFIX = "::";

  ParsedQuery part(SqlNode node) {
    return new ParsedQuery(node, places, names);
  }

  Position positionOf(SqlNode node) {
    return places.apply(node.getParserPosition());
  }

  /** A node's position in the form that {@link #position} reads: one line, the offset as column. */
  SqlParserPos pos(SqlNode node) {
    Position place = positionOf(node);
    return new SqlParserPos(1, place.start() + 1, 1, Math.max(place.start() + 1, place.end()));
  }

  static Position position(SqlParserPos pos, Source source) {
    return source.span(pos.getColumnNum() - 1, pos.getEndColumnNum());
  }

  List<String> namesOf(SqlIdentifier identifier) {
    return identifier.names.stream().map(names).toList();
  }

  String nameOf(SqlNode identifier) {
    return names.apply(((SqlIdentifier) identifier).names.get(0));
  }
}
