package io.plansim.internal.importer.common;

import java.util.List;

/** Names in a message. */
public final class Names {
  private static final int SHOWN = 5;

  private Names() {}

  /** The first few, and how many more there are. */
  public static String some(List<String> names) {
    String shown = String.join(", ", names.subList(0, Math.min(names.size(), SHOWN)));
    return names.size() > SHOWN ? shown + " and " + (names.size() - SHOWN) + " more" : shown;
  }
}
