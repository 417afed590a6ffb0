package io.plansim.internal.sql.syntax;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.logical.Join;

/** A join as ClickHouse spells it: {@code [GLOBAL] [strictness] [side] JOIN}. */
public record JoinForm(Side side, Strictness strictness, boolean global) {
  /** The form of a join in the logical tree. */
  public static JoinForm of(Join join) {
    JoinKind kind = join.kind();
    boolean global = join.modifiers().global();
    if (kind.isSemiOrAnti()) {
      boolean semi = kind == JoinKind.LEFT_SEMI || kind == JoinKind.RIGHT_SEMI;
      return new JoinForm(
          kind.keepsLeft() ? Side.LEFT : Side.RIGHT,
          semi ? Strictness.SEMI : Strictness.ANTI,
          global);
    }
    return new JoinForm(
        Side.valueOf(kind.name()), Strictness.valueOf(join.modifiers().pairing().name()), global);
  }

  public JoinKind kind() {
    return switch (strictness) {
      case SEMI, ANTI -> JoinKind.valueOf(side + "_" + strictness);
      default -> side.isProduct() ? JoinKind.CROSS : JoinKind.valueOf(side.name());
    };
  }

  public Join.Modifiers modifiers() {
    boolean filters = strictness == Strictness.SEMI || strictness == Strictness.ANTI;
    return new Join.Modifiers(
        filters ? Join.Pairing.ALL : Join.Pairing.valueOf(strictness.name()), global);
  }

  public enum Side {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    CROSS,
    COMMA;

    public boolean isProduct() {
      return this == CROSS || this == COMMA;
    }

    public boolean keepsLeft() {
      return this == LEFT || this == FULL;
    }

    public boolean keepsRight() {
      return this == RIGHT || this == FULL;
    }

    public Side swapped() {
      return this == LEFT ? RIGHT : this == RIGHT ? LEFT : this;
    }
  }

  public enum Strictness {
    ALL,
    ANY,
    SEMI,
    ANTI,
    ASOF,
    POSITIONAL
  }
}
