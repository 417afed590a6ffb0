package io.plansim.internal.estimate;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Pins by name. A name matches as written, or failing that in another case. */
final class Pins {
  static final Pins NONE = new Pins(Map.of(), null);

  private final Map<String, Pin> byName;
  private final Map<String, Pin> byFoldedName = new HashMap<>();
  private final @Nullable Consumer<String> listener;

  private Pins(Map<String, Pin> byName, @Nullable Consumer<String> listener) {
    this.byName = byName;
    this.listener = listener;
    byName.forEach((name, pin) -> byFoldedName.putIfAbsent(name.toLowerCase(Locale.ROOT), pin));
  }

  Pins with(Map<String, Pin> more) {
    Map<String, Pin> all = new LinkedHashMap<>(byName);
    all.putAll(more);
    return new Pins(Collections.unmodifiableMap(all), listener);
  }

  Pins reportingTo(Consumer<String> names) {
    return new Pins(byName, names);
  }

  Map<String, Pin> asMap() {
    return byName;
  }

  Pin named(String name) {
    if (listener != null) {
      listener.accept(name);
    }
    if (byName.isEmpty()) {
      return Pin.NONE;
    }
    Pin exact = byName.get(name);
    return exact != null
        ? exact
        : byFoldedName.getOrDefault(name.toLowerCase(Locale.ROOT), Pin.NONE);
  }
}
