package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;

import java.util.ArrayList;
import java.util.List;

/** Shapes, and text that is fitted without a font at hand. */
final class Svg {
  private static final String NARROW = " !'(),-./:;I[]fijlrt|·";
  private static final String WIDE = "%@MWmw";

  private Svg() {}

  static Markup picture(String label, double width, double height) {
    return el("svg.picture")
        .with("xmlns", "http://www.w3.org/2000/svg")
        .with("viewBox", "0 0 " + point(width, height))
        .sized(width, height)
        .with("style", "--width:" + Markup.number(width) + "px")
        .with("role", "group")
        .with("aria-label", label);
  }

  static Markup text(String classes, double x, double y, String text) {
    return el("text." + classes, text).at(x, y);
  }

  static Markup rect(String classes, double x, double y, double width, double height) {
    return el("rect." + classes).at(x, y).sized(width, height);
  }

  static Markup line(String classes, double x1, double y1, double x2, double y2) {
    return el("path." + classes).with("d", "M" + point(x1, y1) + "L" + point(x2, y2));
  }

  /** Slanted stripes over a rectangle. */
  static Markup hatch(double x, double y, double width, double height) {
    double stripe = Math.min(5, width / 3);
    StringBuilder path = new StringBuilder();
    for (double left = x; stripe > 0.1 && left + 2 * stripe <= x + width; left += 2 * stripe) {
      path.append(
          "M"
              + point(left, y + height)
              + "L"
              + point(left + stripe, y)
              + "H"
              + Markup.number(left + 2 * stripe)
              + "L"
              + point(left + stripe, y + height)
              + "z");
    }
    return el("path.region.hatch").with("d", path.toString());
  }

  static Markup group(String classes, double x, double y) {
    return el("g." + classes).with("transform", "translate(" + point(x, y) + ")");
  }

  static String point(double x, double y) {
    return Markup.number(x) + " " + Markup.number(y);
  }

  /** A little more than Helvetica and Arial take; pictures ask for those. */
  static double width(String text, double fontSize) {
    return fontSize * text.codePoints().mapToDouble(Svg::ems).sum();
  }

  private static double ems(int point) {
    if (NARROW.indexOf(point) >= 0) {
      return 0.33;
    }
    if (WIDE.indexOf(point) >= 0 || point >= 0x2000) {
      return 1;
    }
    if (Character.isUpperCase(point)) {
      return 0.76;
    }
    return point < 0x80 ? 0.58 : 0.66;
  }

  static String cut(String text, double fontSize, double width) {
    return fitting(text, fontSize, width) == text.length()
        ? text
        : text.substring(0, fitting(text, fontSize, width - fontSize)).stripTrailing() + "…";
  }

  /** Broken at spaces where it has them; the last line is cut. */
  static List<String> wrap(String text, double fontSize, double width, int mostLines) {
    List<String> lines = new ArrayList<>();
    String rest = text.strip();
    while (!rest.isEmpty()) {
      int end = fitting(rest, fontSize, width);
      if (end == rest.length() || lines.size() == mostLines - 1) {
        lines.add(cut(rest, fontSize, width));
        break;
      }
      int space = rest.lastIndexOf(' ', end);
      end = space > 0 ? space : end;
      lines.add(rest.substring(0, end));
      rest = rest.substring(end).stripLeading();
    }
    return lines;
  }

  private static int fitting(String text, double fontSize, double width) {
    double left = width / fontSize;
    int end = 0;
    while (end < text.length()) {
      left -= ems(text.codePointAt(end));
      if (left < -1e-9) {
        break;
      }
      end = text.offsetByCodePoints(end, 1);
    }
    return end;
  }
}
