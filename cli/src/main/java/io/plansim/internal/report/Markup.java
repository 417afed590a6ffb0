package io.plansim.internal.report;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** An element of HTML or SVG. Text and attribute values are always escaped, so they stay text. */
public final class Markup {
  private final String name;
  private final Map<String, String> attributes = new LinkedHashMap<>();
  private final StringBuilder content = new StringBuilder();

  private Markup(String name) {
    this.name = name;
  }

  /** An element with its classes, written as in CSS: {@code div.card.wide}. */
  public static Markup el(String selector) {
    List<String> parts = List.of(selector.split("\\.", -1));
    Markup element = new Markup(parts.get(0));
    parts.subList(1, parts.size()).forEach(element::classed);
    return element;
  }

  public static Markup el(String selector, String text) {
    return el(selector).text(text);
  }

  /** Content with no element around it. */
  public static Markup fragment(Markup... children) {
    return new Markup("").add(children);
  }

  /** For plansim's own scripts and styles, inside which HTML knows no escapes. */
  static Markup ofOwnCode(String name, String code) {
    Markup element = new Markup(name);
    element.content.append(code);
    return element;
  }

  public Markup classed(String className) {
    if (!className.isEmpty()) {
      attributes.merge("class", className, (old, more) -> old + " " + more);
    }
    return this;
  }

  public Markup with(String attribute, String value) {
    attributes.put(attribute, value);
    return this;
  }

  public Markup with(String attribute, double value) {
    return with(attribute, number(value));
  }

  Markup at(double x, double y) {
    return with("x", x).with("y", y);
  }

  Markup sized(double width, double height) {
    return with("width", width).with("height", height);
  }

  public Markup text(String text) {
    escape(text, content);
    return this;
  }

  /** Takes the children as they are now. */
  public Markup add(Markup... children) {
    for (Markup child : children) {
      child.writeTo(content);
    }
    return this;
  }

  public <T> Markup each(Collection<T> items, Function<? super T, Markup> toChild) {
    items.forEach(item -> add(toChild.apply(item)));
    return this;
  }

  boolean isEmpty() {
    return content.isEmpty();
  }

  /** To a tenth, which is finer than a screen shows. */
  static String number(double value) {
    return BigDecimal.valueOf(Math.round(10 * value), 1).stripTrailingZeros().toPlainString();
  }

  @Override
  public String toString() {
    StringBuilder out = new StringBuilder();
    writeTo(out);
    return out.toString();
  }

  private void writeTo(StringBuilder out) {
    if (name.isEmpty()) {
      out.append(content);
      return;
    }
    out.append('<').append(name);
    attributes.forEach(
        (attribute, value) -> {
          escape(value, out.append(' ').append(attribute).append("=\""));
          out.append('"');
        });
    out.append('>');
    if (!name.equals("meta")) {
      out.append(content).append("</").append(name).append('>');
    }
  }

  /** What XML forbids is replaced one for one, so that offsets into a script still hold. */
  private static void escape(String text, StringBuilder out) {
    for (int point : text.codePoints().toArray()) {
      switch (point) {
        case '<' -> out.append("&lt;");
        case '>' -> out.append("&gt;");
        case '&' -> out.append("&amp;");
        case '"' -> out.append("&quot;");
        case '\n', '\t' -> out.appendCodePoint(point);
        default -> out.appendCodePoint(isPrintable(point) ? point : '\uFFFD');
      }
    }
  }

  static boolean isPrintable(int point) {
    return !Character.isISOControl(point)
        && Character.getType(point) != Character.SURROGATE
        && point != 0xFFFE
        && point != 0xFFFF;
  }
}
