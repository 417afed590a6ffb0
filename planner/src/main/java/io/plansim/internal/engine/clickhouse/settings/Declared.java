package io.plansim.internal.engine.clickhouse.settings;

import io.plansim.internal.settings.SettingList;

/**
 * The one list that several classes of settings fill. Read it as {@link ClickHouseSettings#ALL}.
 */
final class Declared {
  static final SettingList ALL = new SettingList(name -> name);

  private Declared() {}
}
