package io.plansim.internal.logical.rewrite;

import io.plansim.internal.input.Cancellation;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalPrinter;
import io.plansim.internal.logical.analysis.Evaluator;
import io.plansim.internal.settings.Session;
import io.plansim.internal.settings.Setting;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * One named rewrite in the list by which an engine prepares a query.
 *
 * @param <W> what the engine's passes keep beside the tree
 */
public record Pass<W extends Workspace>(
    String name, BiFunction<W, LogicalNode, LogicalNode> rewrite, Predicate<W> isOn) {
  public static <W extends Workspace> Pass<W> of(
      String name, BiFunction<W, LogicalNode, LogicalNode> rewrite) {
    return new Pass<>(name, rewrite, workspace -> true);
  }

  /** A pass that needs nothing but the tree. */
  public static <W extends Workspace> Pass<W> ofTree(
      String name, UnaryOperator<LogicalNode> rewrite) {
    return of(name, (workspace, root) -> rewrite.apply(root));
  }

  /** Finishes the constants that the front end left, in the dialect's own arithmetic. */
  public static <W extends Workspace> Pass<W> foldingConstants(Evaluator dialect) {
    return ofTree(
        "constant folding", root -> root.rewrite(node -> node.mapExpressions(dialect::foldAll)));
  }

  /** This pass, only under a condition such as the engine's version. */
  public Pass<W> when(Predicate<W> condition) {
    return new Pass<>(name, rewrite, isOn.and(condition));
  }

  /** This pass, only while a setting is on. That must be declared {@code atPrepare}. */
  public Pass<W> switchedBy(Setting.Flag setting) {
    return when(workspace -> workspace.session().current().get(setting));
  }

  /** Runs the passes that are on, in order, and tells the session what each did. */
  public static <W extends Workspace> LogicalNode runAll(
      List<Pass<W>> passes, W workspace, LogicalNode root) {
    LogicalPrinter printer = new LogicalPrinter(workspace.columns());
    LogicalNode tree = root;
    for (Pass<W> pass : passes) {
      if (pass.isOn.test(workspace)) {
        LogicalNode before = tree;
        Cancellation.check();
        LogicalNode after = pass.rewrite.apply(workspace, before);
        workspace
            .session()
            .ran(
                new Session.Rewrite(
                    pass.name, () -> printer.tree(before), () -> printer.tree(after)));
        tree = after;
      }
    }
    return tree;
  }
}
