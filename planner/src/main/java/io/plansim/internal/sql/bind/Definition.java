package io.plansim.internal.sql.bind;

import io.plansim.internal.logical.Block;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A view or a WITH query.
 *
 * @param columns the names that it gives its columns; empty if it gives none
 * @param visible finds the definitions that its text may use, by {@code Dialect.key}
 */
public record Definition(
    Block.Role role,
    ParsedQuery query,
    List<String> columns,
    Function<String, @Nullable Definition> visible) {

  public static Definition view(
      ParsedQuery query, List<String> columns, Map<String, Definition> views) {
    return new Definition(Block.Role.VIEW, query, columns, views::get);
  }
}
