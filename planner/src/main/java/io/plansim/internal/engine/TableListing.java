package io.plansim.internal.engine;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tables that scripts read, found without a catalog, and how to collect their statistics. */
public record TableListing(List<ReadPath> reads, Collector collector) {

  /** Make it a constant: the listings of one collector are joined. */
  public interface Collector {
    Collector NONE = reads -> List.of();

    /** Shell commands, safely quoted, that collect the statistics and then import them. */
    List<String> commands(List<ReadPath> reads);
  }

  public static TableListing named(Collection<String> tables, Collector collector) {
    return new TableListing(
        tables.stream().map(table -> ReadPath.table("", table)).toList(), collector);
  }

  /** One listing for many scripts, without the tables whose paths are {@code leftOut}. */
  public static TableListing of(List<TableListing> listings, Set<String> leftOut) {
    Map<Collector, Set<ReadPath>> readsOf = new LinkedHashMap<>();
    for (TableListing listing : listings) {
      listing.reads.stream()
          .filter(read -> read.kind() != ReadPath.Kind.TABLE || !leftOut.contains(read.path()))
          .forEach(readsOf.computeIfAbsent(listing.collector, first -> new LinkedHashSet<>())::add);
    }
    List<TableListing> joined = new ArrayList<>();
    readsOf.forEach((way, reads) -> joined.add(new TableListing(List.copyOf(reads), way)));
    return new TableListing(
        joined.stream().flatMap(listing -> listing.reads.stream()).toList(),
        all -> joined.stream().flatMap(listing -> listing.commands().stream()).toList());
  }

  /** Names or paths; a range of tables is its directory. */
  public List<String> tables() {
    return reads.stream().map(ReadPath::path).distinct().toList();
  }

  public List<String> commands() {
    return reads.isEmpty() ? List.of() : collector.commands(reads);
  }
}
