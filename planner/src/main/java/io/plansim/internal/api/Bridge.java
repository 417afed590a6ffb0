package io.plansim.internal.api;

import io.plansim.Explanation;
import io.plansim.PlanSimException;
import io.plansim.PreparedQuery;
import io.plansim.Profile;
import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.cost.ClusterProfile;
import io.plansim.internal.input.InputException;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.Forecast;
import io.plansim.internal.whatif.PlanCost;
import java.lang.reflect.AccessibleObject;
import java.util.List;
import java.util.function.Supplier;

/**
 * Wraps a query for the public API, and unwraps the API's results for the renderers. The public
 * classes keep these members package-private, so that no signature shows an internal type; hence
 * the reflection.
 */
public final class Bridge {
  private Bridge() {}

  /** It is prepared when it is first asked. */
  public static PreparedQuery publish(Query query) {
    return reflect(
        () -> open(PreparedQuery.class.getDeclaredConstructor(Query.class)).newInstance(query));
  }

  public static PreparedQuery publish(Simulation simulation) {
    return reflect(
        () ->
            open(PreparedQuery.class.getDeclaredConstructor(Simulation.class, Profile.class))
                .newInstance(
                    simulation, publish(PlanCost.defaultProfile(simulation.query().engine()))));
  }

  public static Profile publish(ClusterProfile profile) {
    return reflect(
        () ->
            open(Profile.class.getDeclaredConstructor(ClusterProfile.class, List.class))
                .newInstance(profile, List.of()));
  }

  public static io.plansim.Catalog publish(Catalog catalog) {
    return reflect(
        () ->
            open(io.plansim.Catalog.class.getDeclaredConstructor(Catalog.class))
                .newInstance(catalog));
  }

  /** Runs an action, and turns a complaint about its input into the public exception. */
  public static <T> T published(Supplier<T> action) {
    try {
      return action.get();
    } catch (InputException e) {
      throw new PlanSimException(e.getMessage(), e);
    }
  }

  /** The reverse, for a caller that reports bad input itself. */
  public static <T> T asking(Supplier<T> api) {
    try {
      return api.get();
    } catch (PlanSimException e) {
      throw e.getCause() instanceof RuntimeException complaint ? complaint : e;
    }
  }

  /** Puts a what-if to the API, and gives what lies in its result. */
  public static <T> T answer(Class<T> inner, Supplier<?> api) {
    return inner.cast(field(asking(api), "inner"));
  }

  public static Plan inner(Explanation plan) {
    return (Plan) field(plan, "plan");
  }

  public static Simulation simulation(PreparedQuery query) {
    return (Simulation) call(query, "simulation");
  }

  public static Forecast forecast(Explanation plan) {
    return (Forecast) call(plan, "forecast");
  }

  public static Catalog inner(io.plansim.Catalog catalog) {
    return (Catalog) field(catalog, "inner");
  }

  private static Object field(Object result, String name) {
    return reflect(() -> open(result.getClass().getDeclaredField(name)).get(result));
  }

  private static Object call(Object result, String method) {
    return reflect(() -> open(result.getClass().getDeclaredMethod(method)).invoke(result));
  }

  private static <T extends AccessibleObject> T open(T member) {
    member.setAccessible(true);
    return member;
  }

  private interface Access<T> {
    T run() throws ReflectiveOperationException;
  }

  private static <T> T reflect(Access<T> access) {
    try {
      return access.run();
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof RuntimeException thrown) {
        throw thrown;
      }
      throw new LinkageError(e.toString(), e);
    }
  }
}
