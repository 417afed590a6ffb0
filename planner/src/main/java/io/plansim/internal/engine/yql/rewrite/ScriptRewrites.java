package io.plansim.internal.engine.yql.rewrite;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.engine.Rejection;
import io.plansim.internal.engine.yql.logical.Field;
import io.plansim.internal.engine.yql.logical.Udf;
import io.plansim.internal.engine.yql.settings.QuerySettings;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Position;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.settings.Settings;
import java.util.Map;

/** The rewrites of one script, which call one another, and the pragmas that steer them. */
final class ScriptRewrites {
  private final Settings settings;
  private final Map<String, Udf> udfs;
  private final Results results = new Results();
  private final Filters filters = new Filters(this);
  private final JoinInputs joinInputs = new JoinInputs(this);

  ScriptRewrites(Settings settings, Map<String, Udf> udfs) {
    this.settings = settings;
    this.udfs = udfs;
  }

  boolean isOn(Setting.Flag pragma) {
    return settings.get(pragma);
  }

  Results results() {
    return results;
  }

  Filters filters() {
    return filters;
  }

  JoinInputs joinInputs() {
    return joinInputs;
  }

  boolean canFail(Expr term) {
    return TermTests.canFail(term, udfs);
  }

  void checkKeyTypes(Field left, Field right, Position position) {
    boolean known = !left.type().equals(ColumnType.ANY) && !right.type().equals(ColumnType.ANY);
    if (known && !left.type().equals(right.type()) && isOn(QuerySettings.STRICT_JOIN_KEY_TYPES)) {
      throw new Rejection(
          "join-key-types",
          "StrictJoinKeyTypes is on, but "
              + left.name()
              + " is "
              + left.type()
              + " and "
              + right.name()
              + " is "
              + right.type(),
          position);
    }
  }
}
