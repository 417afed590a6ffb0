package io.plansim.internal.sql.bind;

import io.plansim.internal.sql.rel.RelTypes;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;

/** An aggregate function of any arguments. */
final class OpaqueAggregate extends SqlAggFunction {
  final CallNode.Applied function;

  OpaqueAggregate(CallNode.Applied function) {
    super(
        function.name()
            + (function.distinct() ? " DISTINCT" : "")
            + (function.filtered() ? " FILTER" : ""),
        null,
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(RelTypes.ANY),
        null,
        null,
        SqlFunctionCategory.SYSTEM,
        false,
        false,
        Optionality.FORBIDDEN);
    this.function = function;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    SqlValidatorScope operandScope = scope.getOperandScope(call);
    call.getOperandList().forEach(operand -> validator.deriveType(operandScope, operand));
    return RelTypes.ANY;
  }
}
