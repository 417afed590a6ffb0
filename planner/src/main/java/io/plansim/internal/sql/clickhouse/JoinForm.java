package io.plansim.internal.sql.clickhouse;

/** A join as ClickHouse spells it: {@code [GLOBAL] [strictness] [side] JOIN}. */
public record JoinForm(Side side, Strictness strictness, boolean global) {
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
    ASOF
  }
}
