package io.plansim.internal.serve;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.regex.Pattern;

/** Keeps other sites' pages from using the server through the user's browser. */
final class Guard {
  /** Any port, so that a forwarded one works. */
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d{1,5})?");

  private static final String POLICY =
      "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline';"
          + " img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private Guard() {}

  static void check(Context context) {
    context.header("Content-Security-Policy", POLICY);
    context.header("X-Content-Type-Options", "nosniff");
    context.header("Cache-Control", "no-cache");
    String host = context.header("Host");
    if (host == null || !LOOPBACK.matcher(host).matches()) {
      throw new Refused(
          HttpStatus.FORBIDDEN, "the Host header must name this machine's loopback address");
    }
    String origin = context.header("Origin");
    if (origin != null && !origin.equalsIgnoreCase("http://" + host)) {
      throw new Refused(HttpStatus.FORBIDDEN, "pages of other origins may not use this server");
    }
  }
}
