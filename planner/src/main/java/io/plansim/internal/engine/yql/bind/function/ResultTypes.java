package io.plansim.internal.engine.yql.bind.function;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.engine.yql.bind.value.Type;
import io.plansim.internal.engine.yql.bind.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The result types of common functions. A function that is not here has an unknown one. */
public final class ResultTypes {
  private static final Map<String, Function<List<Value>, Type>> RULES = new HashMap<>();

  /** UDFs that take a pattern or format and give the function to call. */
  private static final Pattern FACTORIES =
      Pattern.compile(
          "(re2|pire|hyperscan|re2posix)::(?!options).*|datetime::(format|parse|parse64)");

  static {
    like(Type.BOOL, "startswith endswith listhas dictcontains listhasitems dicthasitems listall");
    like(Type.BOOL, "listany setisdisjoint setincludes testbit json_exists exists");
    like(Type.BOOL, "string::contains string::startswith string::endswith string::hasprefix");
    like(Type.BOOL, "string::hassuffix string::isascii unicode::isutf math::isnan math::isinf");
    like(Type.BOOL, "yson::contains yson::isentity yson::isstring yson::islist yson::isdict");
    like(Type.BOOL, "re2::match re2::grep pire::match pire::grep hyperscan::match hyperscan::grep");
    like(Type.INT32, "datetime::getyear datetime::getmonth datetime::getdayofmonth");
    like(Type.INT32, "datetime::getdayofweek datetime::getdayofyear datetime::getweekofyear");
    like(Type.INT32, "datetime::gethour datetime::getminute datetime::getsecond datetime::todays");
    like(Type.INT64, "length len find rfind re2::count string::find datetime::toseconds");
    like(Type.INT64, "datetime::tohours datetime::tominutes digest::crc32c digest::murmurhash32");
    like(Type.UINT64, "listlength dictlength unicode::getlength datetime::tomilliseconds");
    like(Type.UINT64, "datetime::tomicroseconds digest::cityhash digest::murmurhash digest::fnv64");
    like(Type.UINT64, "digest::farmhashfingerprint64 digest::xxh3 digest::numerichash");
    like(Type.DOUBLE, "math::round math::floor math::ceil math::trunc math::sqrt math::pow");
    like(Type.DOUBLE, "math::log math::log2 math::log10 math::exp math::abs math::fabs nanvl");
    like(Type.STRING, "substring tobytes listconcat string::asciitolower string::asciitoupper");
    like(Type.STRING, "string::tolower string::toupper string::strip string::replaceall");
    like(Type.STRING, "string::joinfromlist string::hexencode string::base64encode re2::replace");
    like(Type.STRING, "unicode::tolower unicode::toupper unicode::substring unicode::strip");
    like(Type.STRING, "digest::md5hex digest::sha256 digest::sha1 datetime::format");
    like(Type.STRING.list(), "string::splittolist unicode::splittolist re2::findandconsume");
    like(Type.of(ColumnType.DATE), "datetime::makedate currentutcdate");
    like(Type.of(ColumnType.TIMESTAMP), "datetime::makedatetime datetime::maketimestamp");
    like(Type.of(ColumnType.TIMESTAMP), "currentutcdatetime currentutctimestamp");
    always(Type.STRING, "pickle stablepickle randomuuid");
    always(Type.STRING.list(), "parsefile");
    always(Type.STRING, "filecontent filepath folderpath secureparam");
    always(Type.DOUBLE, "random");
    always(Type.UINT64, "randomnumber");
    always(Type.STRING.optional(), "json_value yson::lookupstring yson::converttostring");
    always(Type.STRING.optional(), "url::gethost url::getdomain url::getpath url::getcgiparam");
    always(Type.INT64.optional(), "yson::lookupint64 yson::converttoint64");
    always(Type.INT64.optional(), "datetime::intervalfromdays datetime::intervalfromhours");
    always(Type.INT64.optional(), "datetime::intervalfromminutes datetime::intervalfromseconds");
    always(Type.UINT64.optional(), "yson::lookupuint64 yson::converttouint64");
    always(Type.DOUBLE.optional(), "yson::lookupdouble yson::converttodouble");
    always(Type.BOOL.optional(), "yson::lookupbool yson::converttobool");
    always(Type.STRING.list(), "yson::converttostringlist");
    always(Type.INT64.list(), "yson::converttoint64list");
    always(Type.UNKNOWN.list(), "yson::converttolist yson::lookuplist");
    always(Type.UNKNOWN, "yson::parse yson::parsejson yson::lookup yson::from yson::options");
    always(Type.UNKNOWN, "datetime::parse datetime::parseiso8601");
    always(Type.of(ColumnType.TIMESTAMP).optional(), "datetime::fromseconds");
    always(Type.of(ColumnType.TIMESTAMP).optional(), "datetime::frommilliseconds");
    always(Type.of(ColumnType.TIMESTAMP).optional(), "datetime::frommicroseconds");
    first(type -> type, "abs ensure ensuretype listfilter listsort listsortasc listsortdesc");
    first(
        type -> type, "listuniq listreverse listextend listtake listskip listnotnull listcollect");
    first(type -> type, "datetime::split datetime::shiftmonths datetime::shiftyears");
    first(type -> type, "datetime::startofday datetime::startofweek datetime::startofmonth");
    first(type -> type, "datetime::startofquarter datetime::startofyear addtimezone");
    first(type -> type.nullableIf(false), "unwrap");
    first(Type::optional, "just");
    first(Type::list, "listfromrange listreplicate");
    first(type -> type.item().optional(), "listhead listlast listmin listmax listsum");
    first(type -> type.member(0).list(), "dictkeys");
    first(type -> type.member(1).list(), "dictpayloads");
    first(type -> type.member(1).optional(), "dictlookup");
    first(type -> type.item().list(), "dictitems");
    rule("greatest least max_of min_of", ResultTypes::common);
  }

  private ResultTypes() {}

  /** {@code name} is in lower case. */
  public static Optional<Type> of(String name, List<Value> args) {
    return Optional.ofNullable(RULES.get(name)).map(rule -> rule.apply(args));
  }

  public static boolean isFactory(String name) {
    return FACTORIES.matcher(name).matches();
  }

  public static Type common(List<Value> values) {
    return values.stream().map(Value::type).reduce(Type::or).orElse(Type.UNKNOWN);
  }

  /** NULL if the first argument is. */
  private static void like(Type result, String names) {
    rule(names, args -> result.nullableIf(!args.isEmpty() && args.get(0).type().nullable()));
  }

  private static void always(Type result, String names) {
    rule(names, args -> result);
  }

  private static void first(UnaryOperator<Type> result, String names) {
    rule(names, args -> args.isEmpty() ? Type.UNKNOWN : result.apply(args.get(0).type()));
  }

  private static void rule(String names, Function<List<Value>, Type> rule) {
    Pattern.compile(" ").splitAsStream(names).forEach(name -> RULES.put(name, rule));
  }
}
