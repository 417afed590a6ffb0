package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.sql.SqlErrors;
import io.plansim.internal.sql.clickhouse.JoinForm.Side;
import io.plansim.internal.sql.clickhouse.JoinForm.Strictness;
import io.plansim.internal.sql.clickhouse.Syntax.Call;
import io.plansim.internal.sql.clickhouse.Syntax.From;
import io.plansim.internal.sql.clickhouse.Syntax.Join;
import io.plansim.internal.sql.clickhouse.Syntax.Name;
import io.plansim.internal.sql.clickhouse.Syntax.Table;
import io.plansim.internal.sql.clickhouse.Syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The FROM clause: tables with FINAL and SAMPLE, joins and ARRAY JOIN. */
final class FromParser {
  private static final Limit JOINS = new Limit("joins in one ClickHouse SELECT", 63);
  private static final Set<String> JOIN_WORDS =
      Set.of(
          "JOIN", "GLOBAL", "LOCAL", "ALL", "ANY", "SEMI", "ANTI", "ASOF", "INNER", "LEFT", "RIGHT",
          "FULL", "CROSS", "PASTE");

  private final Tokens in;
  private final TermParser terms;

  FromParser(Tokens in, TermParser terms) {
    this.in = in;
    this.terms = terms;
  }

  From from() {
    Table first = table();
    List<Join> joins = new ArrayList<>();
    List<Syntax.ArrayJoin> arrayJoins = new ArrayList<>();
    while (true) {
      if (in.accept("ARRAY", "JOIN")
          || in.accept("LEFT", "ARRAY", "JOIN")
          || in.accept("INNER", "ARRAY", "JOIN")) {
        arrayJoins.addAll(
            in.commaSeparated(() -> new Syntax.ArrayJoin(terms.item(), joins.size())));
      } else if (in.at(",") || in.peek().isOneOf(JOIN_WORDS)) {
        JOINS.check(joins.size() + 1L, in.peek().at());
        joins.add(join());
      } else {
        return new From(first, joins, arrayJoins);
      }
    }
  }

  private Table table() {
    Term source = source();
    String alias = terms.alias();
    List<String> columns =
        source instanceof Syntax.Subquery && !alias.isEmpty() && in.accept("(")
            ? in.until(")", () -> in.name("a column"))
            : List.of();
    boolean isFinal = in.accept("FINAL");
    Term sample = in.accept("SAMPLE") ? terms.concatenation() : null;
    if (sample != null && in.accept("OFFSET")) {
      terms.concatenation();
    }
    return new Table(source, alias, columns, isFinal, sample);
  }

  private Term source() {
    if (in.at("(")) {
      return terms.operands().subquery();
    }
    if (!in.peek().isName() || in.peek().isOneOf(TermParser.RESERVED)) {
      throw in.unexpected("a table");
    }
    Term source = in.peek(1).is("(") ? terms.operands().calls().call() : terms.operands().name();
    if (source instanceof Name || source instanceof Call) {
      return source;
    }
    throw new InputException(source.at(), "expected a table");
  }

  private Join join() {
    Position start = in.peek().at();
    JoinForm form = in.accept(",") ? new JoinForm(Side.COMMA, Strictness.ALL, false) : form();
    Position at = in.since(start);
    Table right = table();
    if (form.side().isProduct()) {
      return new Join(at, form, right, null, List.of());
    }
    if (in.accept("USING")) {
      List<Name> keys = in.accept("(") ? in.until(")", this::key) : in.commaSeparated(this::key);
      if (keys.isEmpty()) {
        throw new InputException(at, "USING needs at least one column");
      }
      return new Join(at, form, right, null, keys);
    }
    if (!in.accept("ON")) {
      throw in.unexpected("ON or USING");
    }
    return new Join(at, form, right, terms.aliased(), List.of());
  }

  private Name key() {
    return new Name(in.peek().at(), List.of(in.name("a column")));
  }

  /** The strictness may stand before or after the side. */
  private JoinForm form() {
    Position start = in.peek().at();
    boolean global = in.acceptOneOf("GLOBAL", "LOCAL").equals("GLOBAL");
    String early = strictness();
    if (in.at("PASTE")) {
      throw SqlErrors.notModelled(start, "PASTE JOIN");
    }
    String written = in.acceptOneOf("INNER", "LEFT", "RIGHT", "FULL", "CROSS");
    String late = early.isEmpty() ? strictness() : early;
    in.accept("OUTER");
    String last = late.isEmpty() ? strictness() : late;
    in.expect("JOIN");
    Strictness strictness = last.isEmpty() ? Strictness.ALL : Strictness.valueOf(last);
    boolean filtering = strictness == Strictness.SEMI || strictness == Strictness.ANTI;
    Side side = !written.isEmpty() ? Side.valueOf(written) : filtering ? Side.LEFT : Side.INNER;
    boolean exists =
        switch (strictness) {
          case ALL -> true;
          case ANY -> side != Side.CROSS;
          case SEMI, ANTI -> side == Side.LEFT || side == Side.RIGHT;
          case ASOF -> side == Side.INNER || side == Side.LEFT;
        };
    if (!exists) {
      throw new InputException(start, "ClickHouse has no " + side + " " + strictness + " JOIN");
    }
    return new JoinForm(side, strictness, global);
  }

  private String strictness() {
    return in.acceptOneOf("ALL", "ANY", "SEMI", "ANTI", "ASOF");
  }
}
