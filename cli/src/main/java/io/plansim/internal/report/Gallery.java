package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.fragment;

import java.util.Set;

/** Pictures of plans side by side in one SVG, each under a caption. */
final class Gallery {
  private static final double CAPTION = 28;
  private static final double GAP = 24;
  private static final int NO_STEP = -1;

  private final Markup pictures = fragment();
  private double width;
  private double height;

  Gallery add(String caption, PlanPicture picture, Set<Integer> changedSteps) {
    double left = width == 0 ? 0 : width + GAP;
    pictures.add(
        Svg.text("operation", left + 12, 22, caption),
        Svg.group("graph", left, CAPTION).add(picture.shapes(NO_STEP, changedSteps)));
    width = left + Math.max(picture.size().width(), Svg.width(caption, 14) + GAP);
    height = Math.max(height, CAPTION + Math.max(GAP, picture.size().height()));
    return this;
  }

  Markup svg() {
    return Svg.picture("The plan", width, height).add(pictures);
  }
}
