package io.plansim.internal.engine.yql.bind;

import org.jspecify.annotations.Nullable;

/** Where an expression stands, and so what it may mention. */
record Site(Env env, Scope scope, @Nullable Aggregation aggregation, @Nullable Windows windows) {
  /** Outside any FROM: no columns. */
  static Site of(Env env) {
    return of(env, new Scope());
  }

  static Site of(Env env, Scope scope) {
    return new Site(env, scope, null, null);
  }
}
