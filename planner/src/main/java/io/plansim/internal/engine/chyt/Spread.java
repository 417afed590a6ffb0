package io.plansim.internal.engine.chyt;

/**
 * How the read that was decided last is spread over the clique. The rules fill one in, again and
 * again.
 */
final class Spread {
  Stage stage = Stage.COMPLETE;

  /** The leading sort columns that the input is cut by. */
  int keyPrefix;

  long queries;

  /** The input streams requested. */
  long streams;

  /** Of all tables read. */
  Weight weight = Weight.NOTHING;
}
