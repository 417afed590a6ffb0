package io.plansim.internal.engine.yql.bind.function;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The functions that compute a value from their arguments and nothing else, whether or not the
 * result's type is known. Any other may be an aggregate, or stand for operations of its own.
 */
public final class RowFunctions {
  private static final Pattern FAMILIES =
      Pattern.compile(
          "(list|dict|set|struct|tuple|variant|json|pg|tz|static).+|.+(type|members?|bit|timezone)");

  private static final Set<String> OTHERS =
      Set.of(
          ("asatom asenum astagged asvariant enum way visit visitordefault untag dynamicvariant"
                  + " todict tomultidict tosorteddict tosortedmultidict toset todynamiclinear frombytes byteat unpickle"
                  + " expandstruct trymember gathermembers spreadmembers forcespreadmembers"
                  + "  currentoperationid currentoperationsharedid"
                  + " currentauthenticateduser currenttzdate currenttzdatetime currenttztimestamp currentlanguageversion"
                  + " ensureconvertibleto instanceof emptylist emptydict void nullif concat topg frompg version"
                  + " aggregationfactory aggregatetransforminput aggregatetransformoutput aggregateflatten"
                  + " bitcast opaque withsideeffects systemmetadata")
              .split(" ", -1));

  private RowFunctions() {}

  /** A UDF always does. {@code Yql::} is no module, but reaches the engine's inner language. */
  public static boolean worksOnOneRow(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    if (key.contains("::")) {
      return !key.startsWith("yql::");
    }
    String bare = key.replace("_", "");
    return OTHERS.contains(bare) || FAMILIES.matcher(bare).matches();
  }
}
