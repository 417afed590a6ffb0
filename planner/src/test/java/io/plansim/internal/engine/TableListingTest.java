package io.plansim.internal.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TableListingTest {
  @Test
  void manyScriptsGetOneShellScriptAndOneImport() {
    TableListing all =
        TableListing.of(
            List.of(
                YtCommands.listing(
                    List.of(ReadPath.table("", "//a"), ReadPath.range("", "//d", "1", "3", ""))),
                YtCommands.listing(
                    List.of(
                        ReadPath.table("", "//made"),
                        ReadPath.table("", "//a"),
                        ReadPath.range("", "//d", "2", "5", "")))),
            Set.of("//made"));
    assertEquals(List.of("//a", "//d"), all.tables());
    assertEquals(2, all.commands().size());
    assertTrue(
        all.commands().get(0).endsWith("\n\ntable '' //a\nrange '' //d 1 5 ''\n) > statistics.yt"));
  }
}
