package io.plansim.internal.engine.yql.bind.expression;

import io.plansim.internal.engine.yql.bind.value.ColumnScope;
import io.plansim.internal.engine.yql.bind.value.Env;
import org.jspecify.annotations.Nullable;

/** Where an expression stands, and so what it may mention. */
public record Site(
    Env env, ColumnScope scope, @Nullable Aggregation aggregation, @Nullable Windows windows) {
  /** Outside any FROM: no columns. */
  public static Site of(Env env) {
    return of(env, new ColumnScope());
  }

  public static Site of(Env env, ColumnScope scope) {
    return new Site(env, scope, null, null);
  }
}
