package io.plansim.internal.cli.whatif;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.answer.AdviceAnswer;
import io.plansim.internal.answer.DiffAnswer;
import io.plansim.internal.answer.Workload;
import io.plansim.internal.cli.options.ProfileOptions;
import io.plansim.internal.cli.options.Terminal;
import io.plansim.internal.document.Quantities;
import io.plansim.internal.json.Json;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.text.Ink;
import io.plansim.internal.text.Page;
import io.plansim.internal.whatif.CostChange;
import io.plansim.internal.whatif.advice.Goal;
import io.plansim.internal.whatif.advice.Proposal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code plansim advise}. */
@Command(
    name = "advise",
    description =
        "Find the smallest change of settings that gives a wanted plan, or a cheaper one.",
    footer = {
      "  plansim advise examples/revenue.yaml                    (cheaper plans)",
      "  plansim advise examples/revenue.yaml --want join:users=map",
      "  plansim advise examples/revenue.yaml --want 'jobs<=100' --want 'memory<=8G'",
      "  plansim advise examples/worker.yaml --want least:memory_bytes --want no-spill",
      "  plansim advise examples/revenue.yaml --want mapJoinShards=1 --format json"
    })
public final class AdviseCommand extends WhatIfCommand<AdviceAnswer> {
  /** How many of the changes advised in a directory are tried on all of its queries. */
  private static final int MOST_TRIED_ON_ALL = 3;

  @Option(
      names = "--want",
      paramLabel = "GOAL",
      description = Goal.FORMS + ". NAME is a table, an alias or a line. != works too. Repeatable.")
  private List<String> wants = new ArrayList<>();

  @Option(
      names = "--max-memory",
      paramLabel = "SIZE",
      description =
          "The most that one job may hold; by default twice today's, and at least 4G, or 16G with --want.")
  private @Nullable String memoryCap;

  @Mixin private final ProfileOptions profiles;

  public AdviseCommand(Terminal terminal) {
    super(terminal);
    profiles = new ProfileOptions(terminal);
  }

  @Override
  AdviceAnswer answer(Query query) {
    return AdviceAnswer.of(
        query,
        wants,
        memoryCap == null
            ? OptionalLong.empty()
            : OptionalLong.of(Quantities.bytes(memoryCap, "--max-memory", null)),
        profiles.profile(query.engine()));
  }

  @Override
  void summarise(Workload<AdviceAnswer> workload, Page page) {
    AdviceAnswer.summarise(workload, page);
    triedOnAll(workload)
        .forEach(
            (change, verdicts) -> {
              page.end().line(Ink.BOLD, change + ", for every query");
              DiffAnswer.verdicts(verdicts, page, 2);
            });
  }

  @Override
  ObjectNode json(Workload<AdviceAnswer> workload) {
    return workload.json().set("forEveryQuery", Json.of(triedOnAll(workload)));
  }

  /**
   * Whom each of the most advised changes would help and hurt, if all of its engine's queries had
   * it.
   */
  private Map<String, Map<CostChange.Verdict, List<String>>> triedOnAll(
      Workload<AdviceAnswer> workload) {
    Map<String, List<Proposal>> advised = new LinkedHashMap<>();
    for (Workload.Entry<AdviceAnswer> entry : workload.entries()) {
      entry.answer().advice().proposals().stream()
          .limit(1)
          .forEach(
              best -> advised.computeIfAbsent(best.text(), unseen -> new ArrayList<>()).add(best));
    }
    Map<String, Map<CostChange.Verdict, List<String>>> verdicts = new LinkedHashMap<>();
    advised.values().stream()
        .sorted(Comparator.comparingInt(alike -> -alike.size()))
        .limit(MOST_TRIED_ON_ALL)
        .map(alike -> alike.get(0))
        .forEach(
            proposal ->
                verdicts.put(proposal.text(), DiffAnswer.byVerdict(under(proposal, workload))));
    return verdicts;
  }

  private Workload<DiffAnswer> under(Proposal proposal, Workload<AdviceAnswer> workload) {
    List<Assignment> change = proposal.edits().stream().map(Proposal.Edit::assignment).toList();
    List<Workload.Entry<DiffAnswer>> entries =
        workload.entries().parallelStream()
            .filter(
                entry ->
                    entry
                        .scenario()
                        .query()
                        .engine()
                        .name()
                        .equals(proposal.diff().after().engine()))
            .map(
                entry -> {
                  Query query = entry.scenario().query();
                  DiffAnswer diff =
                      DiffAnswer.of(query, query.with(change), entry.answer().profile());
                  return new Workload.Entry<>(entry.name(), entry.scenario(), diff);
                })
            .toList();
    return new Workload<>(entries, Map.of());
  }
}
