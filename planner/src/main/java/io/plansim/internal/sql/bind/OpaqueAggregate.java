package io.plansim.internal.sql.bind;

import io.plansim.internal.sql.rel.RelTypes;
import java.util.Arrays;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** An aggregate function of any arguments. If it is filtered, the last one is the filter. */
final class OpaqueAggregate extends SqlAggFunction {
  final String function;
  final boolean filtered;

  OpaqueAggregate(String function, boolean filtered) {
    super(
        filtered ? function + " FILTER" : function,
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
    this.filtered = filtered;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    SqlValidatorScope operandScope = scope.getOperandScope(call);
    call.getOperandList().forEach(operand -> validator.deriveType(operandScope, operand));
    return RelTypes.ANY;
  }

  @Override
  public SqlCall createCall(
      @Nullable SqlLiteral quantifier, SqlParserPos pos, @Nullable SqlNode... operands) {
    return new SqlBasicCall(this, Arrays.asList(operands), pos, quantifier) {
      /** The converter asks for each call's text, only to name a field; unparsing it is slow. */
      @Override
      public String toString() {
        return function;
      }
    };
  }
}
