package io.plansim.internal.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class PageTest {
  @Test
  void wrappingKeepsEveryWordWithinTheWidth() {
    Random random = new Random(3);
    for (int round = 0; round < 200; round++) {
      String text = random.ints(60, 1, 30).mapToObj("x"::repeat).collect(Collectors.joining(" "));
      String page = new Page(false).tab(random.nextInt(40)).line(text).toString();
      assertEquals(text, page.strip().replaceAll("\\s+", " "));
      assertTrue(page.lines().allMatch(line -> line.length() <= Page.WIDTH), page);
    }
  }

  @Test
  void aWordLongerThanALineStaysWhole() {
    String path = "/".repeat(Page.WIDTH + 1);
    assertEquals(
        "scan\n" + path + "\nagain\n", new Page(false).line("scan " + path + " again").toString());
  }

  @Test
  void columnsAlign() {
    assertEquals(
        "a    b\nccc  d\n",
        new Page(false).table(List.of("a", "b"), List.of(List.of("ccc", "d"))).toString());
  }
}
