package io.plansim.internal.sql.syntax;

import io.plansim.internal.input.Position;
import io.plansim.internal.sql.Dialect.Feature;
import io.plansim.internal.sql.syntax.Syntax.Call;
import io.plansim.internal.sql.syntax.Syntax.Constant;
import io.plansim.internal.sql.syntax.Syntax.Lambda;
import io.plansim.internal.sql.syntax.Syntax.Term;
import java.util.ArrayList;
import java.util.List;

/** Lists, structs and maps, and the subscripts that take them apart. */
record ContainerParser(SqlCursor in, TermParser terms) {
  /** After the opening bracket of a list, which may be {@code [x + 1 FOR x IN xs IF x > 0]}. */
  Term list(Position start) {
    List<Term> elements = new ArrayList<>();
    while (!in.at("]")) {
      Term element = terms.aliased();
      elements.add(element);
      if (in.accept(Feature.DUCKDB_SYNTAX, "FOR")) {
        return comprehension(start, element);
      } else if (!in.accept(",")) {
        break;
      }
    }
    in.expect("]");
    return new Call(in.since(start), Syntax.ARRAY, elements);
  }

  private Term comprehension(Position start, Term element) {
    List<String> names = in.list(() -> in.name("a variable"));
    in.expect("IN");
    Term list = terms.term();
    if (in.accept("IF")) {
      list = terms.call("list_filter", list, new Lambda(start, names, terms.term()));
    }
    in.expect("]");
    return new Call(in.since(start), "list_transform", list, new Lambda(start, names, element));
  }

  /** After the opening brace of a struct, whose keys are names, or of a map. */
  Term entries(Position start, boolean isMap) {
    List<Term> values = new ArrayList<>();
    in.listUntil(
        "}",
        () -> {
          values.add(isMap ? terms.term() : new Constant(in.here(), in.next().text()));
          in.expect(":");
          return values.add(terms.term());
        });
    return new Call(in.since(start), isMap ? "map" : "struct_pack", values);
  }

  /** After the opening bracket of an index or a slice. */
  Term subscript(Term container) {
    List<Term> args = new ArrayList<>(List.of(container));
    do {
      if (in.at("-", ":")) {
        in.next();
      }
      args.add(
          in.at(":") || (in.at("]") && args.size() > 1)
              ? new Constant(in.here(), null)
              : terms.term());
    } while (in.accept(Feature.POSTGRES_SYNTAX, ":"));
    in.expect("]");
    return new Call(
        in.since(container.at()), args.size() == 2 ? Syntax.ARRAY_ELEMENT : "array_slice", args);
  }
}
