package io.plansim;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One operation, stage or operator of a plan.
 *
 * @param id from 1, in execution order
 * @param operation the engine's own word, such as {@code MapReduce}
 * @param title what it does to which data
 * @param strategy its main strategy, or empty
 * @param details a few short phrases, such as "users in memory"
 * @param tables the catalog tables that it reads
 * @param inputs the ids of the steps whose output it reads
 * @param waitsFor the ids of other steps that must end before it starts
 * @param rows of its output, estimated
 * @param bytes of its output, estimated
 * @param spills whether it runs out of memory and goes on through disk
 * @param spec options that the engine passes on with it
 * @param cost its own share
 * @param certainty the weakest of its decisions
 * @param decisions the choices that shape it
 * @param place the part of the script that it runs
 */
public record Step(
    int id,
    String operation,
    String title,
    String strategy,
    List<String> details,
    List<String> tables,
    List<Integer> inputs,
    List<Integer> waitsFor,
    long rows,
    long bytes,
    boolean spills,
    Map<String, String> spec,
    Cost cost,
    Certainty certainty,
    List<Decision> decisions,
    Optional<Place> place) {}
