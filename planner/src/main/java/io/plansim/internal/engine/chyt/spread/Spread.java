package io.plansim.internal.engine.chyt.spread;

import io.plansim.internal.engine.chyt.input.Weight;
import io.plansim.internal.engine.chyt.settings.ProcessingStage;

/**
 * How the read that was decided last is spread over the clique. The rules fill one in, again and
 * again.
 */
public final class Spread {
  public ProcessingStage stage = ProcessingStage.COMPLETE;

  /** The leading sort columns that the input is cut by. */
  public int keyPrefix;

  public long queries;

  /** The input streams requested. */
  public long streams;

  /** Of all tables read. */
  public Weight weight = Weight.NOTHING;
}
