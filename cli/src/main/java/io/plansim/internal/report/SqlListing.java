package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;
import static io.plansim.internal.report.Markup.fragment;

import io.plansim.internal.input.Source;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A script with numbered lines and some colour. Its text is the script's, offset for offset. */
final class SqlListing {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<comment>--[^\\n"
              + "]*+|/\\*.*?(?:\\*/|\\z))|(?<string>'[^'\\n"
              + "]*+'|\"[^\"\\n"
              + "]*+\")|`[^`\\n"
              + "]*+`|[$.]?\\w++",
          Pattern.DOTALL);
  private static final Set<String> KEYWORDS =
      Set.of(
          """
          all and anti any as asc between by case cross desc distinct else end exists final from \
          full global group having in inner insert into is join left like limit not null on or \
          order outer over partition pragma prewhere right select semi set settings then union \
          use using when where with\
          """
              .split(" "));

  private final Markup listing = el("pre.listing").with("tabindex", 0).with("aria-label", "SQL");
  private Markup line = el("span.line");

  private SqlListing() {}

  static Markup of(Source script) {
    SqlListing lines = new SqlListing();
    String text = script.text();
    Matcher token = TOKEN.matcher(text);
    int done = 0;
    while (token.find()) {
      String kind = kind(token);
      if (!kind.isEmpty()) {
        lines.add(text.substring(done, token.start()), "");
        lines.add(token.group(), kind);
        done = token.end();
      }
    }
    lines.add(text.substring(done), "");
    return lines.line.isEmpty() ? lines.listing : lines.listing.add(lines.line);
  }

  private static String kind(Matcher token) {
    if (token.group("comment") != null) {
      return "comment";
    }
    if (token.group("string") != null) {
      return "string";
    }
    return KEYWORDS.contains(token.group().toLowerCase(Locale.ROOT)) ? "keyword" : "";
  }

  private void add(String text, String kind) {
    for (String piece : text.split("(?<=\n)", -1)) {
      line.add(kind.isEmpty() ? fragment().text(piece) : el("span." + kind, piece));
      if (piece.endsWith("\n")) {
        listing.add(line);
        line = el("span.line");
      }
    }
  }
}
