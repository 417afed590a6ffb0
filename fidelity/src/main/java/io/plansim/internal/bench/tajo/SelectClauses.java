package io.plansim.internal.bench.tajo;

import io.plansim.internal.bench.random.Dice;

/** Generates what stands around a FROM clause: the select list, grouping, order and limit. */
final class SelectClauses {
  enum Form {
    ROWS,
    COMPUTED,
    GROUPED,
    TOTAL,
    DISTINCT,
    DISTINCT_CALL,
    WINDOW
  }

  private final Dice dice;

  SelectClauses(Dice dice) {
    this.dice = dice;
  }

  String any(FromDraft from) {
    Form form = dice.chance(0.5) ? dice.oneOf(Form.ROWS, Form.GROUPED) : dice.oneOf(Form.values());
    return select(from, form);
  }

  String select(FromDraft from, Form form) {
    String number = dice.pick(from.referAll("int64"));
    String text = dice.pick(from.referAll("string"));
    String rest = from.sql();
    return switch (form) {
      case ROWS -> "SELECT %s, %s %s%s".formatted(text, number, rest, ending(text));
      case COMPUTED ->
          "SELECT %s, %s %s%s"
              .formatted(
                  text,
                  dice.oneOf(number + " * 2 AS twice", "upper(" + text + ") AS loud"),
                  rest,
                  ending(text));
      case GROUPED ->
          "SELECT %s, sum(%s) AS total %s GROUP BY %s%s%s"
              .formatted(
                  text,
                  dice.chance(0.15) ? number + " + 1" : number,
                  rest,
                  text,
                  dice.chance(0.2) ? " HAVING count(*) > 3" : "",
                  ending(text));
      case TOTAL -> "SELECT count(*) AS cnt, max(%s) AS hi %s".formatted(number, rest);
      case DISTINCT ->
          "SELECT DISTINCT %s, %s %s%s"
              .formatted(
                  text,
                  number,
                  rest,
                  dice.oneOf("", "", "", " ORDER BY " + text, " ORDER BY " + text + " LIMIT 20"));
      case DISTINCT_CALL -> distinctCall(number, text, rest);
      case WINDOW -> window(number, text, rest);
    };
  }

  /** Two columns, {@code num} and {@code txt}, as unions and the INSERT targets have. */
  String pair(FromDraft from) {
    String number = dice.pick(from.referAll("int64"));
    String text = dice.pick(from.referAll("string"));
    return dice.chance(0.33)
        ? "SELECT sum(%s) AS num, %s AS txt %s GROUP BY %s"
            .formatted(number, text, from.sql(), text)
        : "SELECT %s AS num, %s AS txt %s".formatted(number, text, from.sql());
  }

  private String distinctCall(String number, String text, String rest) {
    String calls =
        "count(DISTINCT %s) AS uniq%s"
            .formatted(
                number, dice.oneOf("", ", count(*) AS cnt", ", sum(DISTINCT " + number + ") AS s"));
    return dice.chance(0.3)
        ? "SELECT " + calls + " " + rest
        : "SELECT %s, %s %s GROUP BY %s%s".formatted(text, calls, rest, text, ending(text));
  }

  private String window(String number, String text, String rest) {
    String window =
        dice.oneOf(
            "PARTITION BY " + text,
            "PARTITION BY " + text + " ORDER BY " + number,
            "ORDER BY " + number);
    String function = dice.oneOf("rank()", "row_number()", "sum(" + number + ")");
    String ending = dice.oneOf("", "", " ORDER BY " + text, " LIMIT 50");
    return "SELECT %s, %s, %s OVER (%s) AS place %s%s"
        .formatted(text, number, function, window, rest, ending);
  }

  private String ending(String key) {
    return dice.chance(0.55)
        ? ""
        : dice.oneOf(
            " ORDER BY " + key,
            " ORDER BY " + key,
            " ORDER BY " + key + " DESC LIMIT 20",
            " LIMIT 50");
  }
}
