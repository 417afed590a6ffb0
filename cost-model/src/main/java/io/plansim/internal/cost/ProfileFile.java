package io.plansim.internal.cost;

import io.plansim.internal.document.DocumentWriter;
import io.plansim.internal.document.Documents;
import io.plansim.internal.document.Fields;
import io.plansim.internal.document.Node;
import io.plansim.internal.input.Source;
import io.plansim.internal.input.Warning;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads and writes a {@link ClusterProfile} as YAML or JSON. */
public final class ProfileFile {
  public static final int VERSION = 1;

  private static final String UNLIMITED = "unlimited";
  private static final MathContext DIGITS_WRITTEN = new MathContext(6);
  private static final Fields.Names FIELDS =
      Fields.of(
          "a profile",
          Stream.concat(
                  Stream.of("slots", "name", "base", "version"),
                  Stream.of(Coefficient.values()).map(Coefficient::field))
              .toArray(String[]::new));

  private ProfileFile() {}

  /** What the file leaves out comes from the built-in profile it names as {@code base}, or this. */
  public static ClusterProfile read(
      Source source, ClusterProfile base, Consumer<Warning> warnings) {
    Fields fields = Documents.read(source).fields(FIELDS, warnings);
    fields.checkVersion(VERSION);
    ClusterProfile profile = fields.optional("base").map(ProfileFile::builtIn).orElse(base);
    long slots = fields.count("slots").orElse(profile.slots());
    if (slots == 0) {
      throw fields.required("slots").error("must be at least 1");
    }
    for (Coefficient coefficient : Coefficient.values()) {
      Node value = fields.optional(coefficient.field()).orElse(null);
      if (value != null) {
        profile =
            profile.with(
                coefficient, coefficient.isPerByte() ? secondsPerByte(value) : value.number());
      }
    }
    return profile.named(fields.text("name").orElse(source.name())).withSlots(slots);
  }

  /** The file's fields, to six digits, in order. */
  public static Map<String, Object> fields(ClusterProfile profile) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("version", VERSION);
    fields.put("name", profile.name());
    fields.put("slots", profile.slots());
    for (Coefficient coefficient : Coefficient.values()) {
      double seconds = profile.seconds(coefficient);
      fields.put(
          coefficient.field(), coefficient.isPerByte() ? throughput(seconds) : rounded(seconds));
    }
    return fields;
  }

  public static String yaml(ClusterProfile profile) {
    return DocumentWriter.yaml(fields(profile));
  }

  public static String json(ClusterProfile profile) {
    return DocumentWriter.json(fields(profile));
  }

  private static ClusterProfile builtIn(Node name) {
    String chosen =
        name.oneOf(List.of(ClusterProfile.CLUSTER.name(), ClusterProfile.MACHINE.name()));
    return chosen.equals(ClusterProfile.CLUSTER.name())
        ? ClusterProfile.CLUSTER
        : ClusterProfile.MACHINE;
  }

  private static double secondsPerByte(Node throughput) {
    if (throughput.text().equalsIgnoreCase(UNLIMITED)) {
      return 0;
    }
    if (throughput.bytes() == 0) {
      throw throughput.error(
          "must be at least 1 byte; for work that takes no time write " + UNLIMITED);
    }
    return 1.0 / (double) throughput.bytes();
  }

  private static Object throughput(double secondsPerByte) {
    if (secondsPerByte * Long.MAX_VALUE < 2) {
      return UNLIMITED;
    }
    return Math.max(1, Math.round(1 / secondsPerByte));
  }

  private static BigDecimal rounded(double value) {
    return new BigDecimal(
        BigDecimal.valueOf(value).round(DIGITS_WRITTEN).stripTrailingZeros().toPlainString());
  }
}
