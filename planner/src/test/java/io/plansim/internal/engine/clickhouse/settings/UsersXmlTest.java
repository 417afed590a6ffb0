package io.plansim.internal.engine.clickhouse.settings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.engine.Plans;
import io.plansim.internal.input.InputException;
import io.plansim.internal.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;

class UsersXmlTest {
  private static final Plans SHOP =
      Plans.of("clickhouse", "scenarios/catalogs/clickhouse-shop.json");
  private static final String READ = "SELECT amount FROM events";

  private static Plan under(String profiles, String users, String sql) {
    return SHOP.under(
        "users.xml",
        "<clickhouse>\n<profiles>" + profiles + "</profiles>\n" + users + "</clickhouse>",
        sql);
  }

  @Test
  void theDefaultUsersProfileWinsOverItsParentAndTheDefaultProfile() {
    String profiles =
        """
        <default><max_threads>2</max_threads><optimize_read_in_order>0</optimize_read_in_order></default>
        <etl><max_threads>5</max_threads><profile>base</profile></etl>
        <base><max_threads>3</max_threads></base>
        <other><max_threads>7</max_threads></other>
        """;
    Plan plan =
        under(
            profiles,
            "<users><default><profile>etl</profile></default></users>",
            READ + " ORDER BY id");
    assertEquals(5L, plan.facts().get("streams"));
    assertEquals("full", plan.facts().get("sort"));
  }

  @Test
  void theScriptWinsOverTheProfile() {
    assertEquals(
        4L,
        under(
                "<default><max_threads>2</max_threads></default>",
                "",
                READ + " SETTINGS max_threads = 4")
            .facts()
            .get("streams"));
  }

  @Test
  void constraintsAreNoSettings() {
    Plan plan =
        under(
            "<default><max_threads>4</max_threads><constraints><max_threads><max>1</max></max_threads></constraints></default>",
            "",
            READ);
    assertEquals(4L, plan.facts().get("streams"));
    assertEquals(List.of(), plan.warnings());
  }

  @Test
  void onlyAProfileChangesTheCompressedBlocks() {
    Plan ofServer =
        under(
            "<default><min_compress_block_size>131072</min_compress_block_size></default>",
            "",
            READ);
    Plan ofSession = SHOP.query(READ + " SETTINGS min_compress_block_size = 131072").explain();
    assertEquals(List.of(123L), ofServer.facts().get("compressedBlocks"));
    assertEquals(List.of(245L), ofSession.facts().get("compressedBlocks"));
    assertEquals(List.of("no-effect"), Plans.warningCodes(ofSession));
  }

  @Test
  void aBadValueFailsTheQueryAtItsLine() {
    Plan plan = under("<default>\n<max_threads>many</max_threads></default>", "", READ);
    assertEquals("invalid-setting", plan.refusal().code());
    assertEquals(3, plan.refusal().position().line());
  }

  @Test
  void aMissingProfileAndBrokenXmlAreNamed() {
    String missing =
        assertThrows(InputException.class, () -> under("<a/><b/>", "", READ)).getMessage();
    String broken =
        assertThrows(InputException.class, () -> under("<default>", "", READ)).getMessage();
    assertTrue(missing.contains("no profile named default; it has a, b"), missing);
    assertTrue(broken.startsWith("users.xml:2") && broken.contains("not well-formed"), broken);
  }
}
