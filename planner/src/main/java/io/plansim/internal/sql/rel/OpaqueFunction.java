package io.plansim.internal.sql.rel;

import io.plansim.internal.expr.Op;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/**
 * A scalar operator that Calcite neither looks up, checks nor rewrites. Engines differ in which
 * functions they have and which types these take, and a plan depends on neither.
 */
public class OpaqueFunction extends SqlFunction {
  private final Op op;
  private final RelDataType type;

  protected OpaqueFunction(Op op, String name, RelDataType type) {
    super(
        name,
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(type),
        null,
        null,
        SqlFunctionCategory.SYSTEM);
    this.op = op;
    this.type = type;
  }

  /** An operator under the name that {@link Call#name} is to have. */
  public static OpaqueFunction of(Op op, String name) {
    return new OpaqueFunction(op, name, RelTypes.ANY);
  }

  public RelDataType type() {
    return type;
  }

  public Op op() {
    return op;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
    return type;
  }

  @Override
  public void validateCall(
      SqlCall call,
      SqlValidator validator,
      SqlValidatorScope scope,
      SqlValidatorScope operandScope) {
    call.getOperandList().forEach(operand -> operand.validateExpr(validator, operandScope));
  }
}
