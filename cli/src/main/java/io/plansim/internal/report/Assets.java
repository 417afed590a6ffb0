package io.plansim.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** The scripts and style sheets that travel in the jars. */
public final class Assets {
  private Assets() {}

  /** {@code path} is from the root of the class path. */
  public static Optional<String> find(String path) {
    try (InputStream in = Assets.class.getResourceAsStream("/" + path)) {
      return in == null ? Optional.empty() : Optional.of(new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** With the line ends that a browser makes of any, since it hashes a script after that. */
  static String ofReport(String name) {
    return find("web/report/" + name).orElseThrow().replace("\r\n", "\n");
  }
}
