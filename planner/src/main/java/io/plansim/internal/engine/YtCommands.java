package io.plansim.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import com.google.common.io.Resources;
import io.plansim.internal.words.Quoted;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The shell script that collects statistics from YTsaurus, for the engines that run on it. */
public final class YtCommands {
  private static final String FILE = "statistics.yt";
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w/.][\\w/.:-]*");
  private static final TableListing.Collector COLLECTOR =
      reads -> List.of(script(reads), "plansim import yt " + FILE + " -o catalog.yaml");

  private YtCommands() {}

  public static TableListing listing(List<ReadPath> reads) {
    return new TableListing(reads, COLLECTOR);
  }

  /** It is one command, a subshell, so that it leaves nothing behind in a user's shell. */
  private static String script(List<ReadPath> reads) {
    Set<String> calls = new LinkedHashSet<>();
    Map<List<String>, RangeSet<String>> ranges = new LinkedHashMap<>();
    for (ReadPath read : reads) {
      String path = absolute(read.path());
      switch (read.kind()) {
        case TABLE, FILE -> calls.add(call("table", read.cluster(), path));
        case LISTING -> calls.add(call("listing", read.cluster(), path));
        case RANGE ->
            ranges
                .computeIfAbsent(
                    List.of(read.cluster(), path, read.suffix()), first -> TreeRangeSet.create())
                .add(namesOf(read));
      }
    }
    ranges.forEach(
        (place, names) -> {
          for (Range<String> range : names.asRanges()) {
            String most = range.hasUpperBound() ? range.upperEndpoint() : "";
            calls.add(
                call(
                    "range",
                    place.get(0),
                    place.get(1),
                    range.lowerEndpoint(),
                    most,
                    place.get(2)));
          }
        });
    return "(\n" + functions() + "\n" + String.join("\n", calls) + "\n) > " + FILE;
  }

  private static Range<String> namesOf(ReadPath read) {
    if (read.most().isEmpty()) {
      return Range.atLeast(read.least());
    }
    boolean isEmpty = read.least().compareTo(read.most()) > 0;
    return isEmpty ? Range.closedOpen("", "") : Range.closed(read.least(), read.most());
  }

  /** YQL takes a path without its leading slashes, and a directory with a last one. */
  private static String absolute(String path) {
    String rooted = path.startsWith("/") ? path : "//" + path;
    return rooted.endsWith("/") ? rooted.substring(0, rooted.length() - 1) : rooted;
  }

  private static String call(String function, String... arguments) {
    return Stream.of(arguments)
        .map(word -> NEEDS_NO_QUOTES.matcher(word).matches() ? word : Quoted.shell(word))
        .collect(Collectors.joining(" ", function + " ", ""));
  }

  private static String functions() {
    try {
      return Resources.toString(Resources.getResource(YtCommands.class, "yt-functions.sh"), UTF_8)
          .replace("\r", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
