package io.plansim.internal.sql.resolve;

import com.google.common.io.Resources;
import io.plansim.internal.sql.Dialect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The names of one product's functions, in lower case. */
public record FunctionNames(Set<String> aggregates, Set<String> scalars) {
  private static final Map<Dialect.Product, FunctionNames> LOADED = new ConcurrentHashMap<>();

  public static FunctionNames of(Dialect.Product product) {
    return LOADED.computeIfAbsent(product, FunctionNames::read);
  }

  private static FunctionNames read(Dialect.Product product) {
    String file = product.name().toLowerCase(Locale.ROOT) + ".functions";
    try {
      String[] sections =
          Resources.toString(
                  Resources.getResource(FunctionNames.class, file), StandardCharsets.UTF_8)
              .split("\\[\\w+]", -1);
      return new FunctionNames(words(sections[1]), words(sections[2]));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Set<String> words(String section) {
    return Set.of(section.strip().split("\\s+"));
  }

  public boolean hasAggregate(String name) {
    return aggregates.contains(name.toLowerCase(Locale.ROOT));
  }

  public boolean hasScalar(String name) {
    return scalars.contains(name.toLowerCase(Locale.ROOT));
  }
}
