package io.plansim.internal.importer.yt;

import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.importer.common.ImportRequest;
import io.plansim.internal.input.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The links of a listing. YTsaurus reads a link as the table or directory that it points to. */
final class Links {
  /** {@code target} is empty if the listing does not say. */
  record Link(String cluster, String path, String target, Position position) {}

  private final List<Link> open = new ArrayList<>();

  void add(Link link) {
    open.add(link);
  }

  /** The tables, and again under each link's name. A link that leads to none gets a warning. */
  List<Table> follow(List<Table> tables, ImportRequest request) {
    if (open.isEmpty()) {
      return tables;
    }
    TreeMap<String, Table> known = new TreeMap<>();
    tables.forEach(table -> known.put(key(table.cluster().orElse(""), table.name()), table));
    List<Table> all = new ArrayList<>(tables);
    // A link may point to another, so each round may let more be followed.
    boolean followedSome = true;
    while (followedSome) {
      // Links to directories go last, since those may hold links.
      followedSome =
          open.removeIf(
                  link ->
                      known.containsKey(key(link.cluster(), link.target()))
                          && follow(link, known, all))
              || open.removeIf(link -> follow(link, known, all));
    }
    for (Link link : open) {
      request.warn(
          "link-not-followed",
          link.path()
              + " is a link"
              + (link.target().isEmpty() ? "" : " to " + link.target())
              + ", and is left out; 'yt get' it, and import the output as "
              + link.path()
              + "=FILE",
          link.position());
    }
    return all;
  }

  private static boolean follow(Link link, NavigableMap<String, Table> known, List<Table> all) {
    if (known.containsKey(key(link.cluster(), link.path()))) {
      return true;
    }
    String target = key(link.cluster(), link.target());
    List<Table> found = new ArrayList<>();
    if (known.containsKey(target)) {
      found.add(known.get(target));
    } else if (!link.target().isEmpty()) {
      found.addAll(known.subMap(target + '/', target + (char) ('/' + 1)).values());
    }
    for (Table table : found) {
      String name = link.path() + table.name().substring(link.target().length());
      Table alias = table.toBuilder().name(name).build();
      if (known.putIfAbsent(key(link.cluster(), name), alias) == null) {
        all.add(alias);
      }
      CatalogReader.TABLES.check(all.size(), link.position());
    }
    return !found.isEmpty();
  }

  private static String key(String cluster, String path) {
    return cluster + ":" + path;
  }
}
