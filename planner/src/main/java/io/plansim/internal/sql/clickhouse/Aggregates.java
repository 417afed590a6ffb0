package io.plansim.internal.sql.clickhouse;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells aggregate functions from scalar ones, by name. A missed one would lose a whole step. */
final class Aggregates {
  private static final List<String> COMBINATORS =
      List.of(
          "If",
          "Array",
          "Map",
          "SimpleState",
          "State",
          "Merge",
          "ForEach",
          "Distinct",
          "OrDefault",
          "OrNull",
          "Resample",
          "ArgMin",
          "ArgMax",
          "Tuple");

  private static final Set<String> NAMES =
      Set.of(
          """
          analysisofvariance anova any any_respect_nulls any_value any_value_respect_nulls anyheavy
          anylast anylast_respect_nulls anylastrespectnulls anyrespectnulls anyvaluerespectnulls
          approx_top_count approx_top_k approx_top_sum argandmax argandmin argmax argmin array_agg
          array_concat_agg avg avgweighted bit_and bit_or bit_xor boundingratio
          categoricalinformationvalue contingency corr corrmatrix corrstable count covar_pop
          covar_samp covarpop covarpopmatrix covarpopstable covarsamp covarsampmatrix
          covarsampstable cramersv cramersvbiascorrected cume_dist deltasum deltasumtimestamp
          dense_rank denserank distinctdynamictypes distinctjsonpaths distinctjsonpathsandtypes
          entropy estimatecompressionratio exponentialmovingaverage exponentialtimedecayedavg
          exponentialtimedecayedcount exponentialtimedecayedmax exponentialtimedecayedsum
          first_value first_value_respect_nulls firstvaluerespectnulls flamegraph group_concat
          grouparray grouparrayinsertat grouparrayintersect grouparraylast grouparraymovingavg
          grouparraymovingsum grouparraysample grouparraysorted groupbitand groupbitmap
          groupbitmapand groupbitmapor groupbitmapxor groupbitor groupbitxor groupconcat groupformat
          groupnumericindexedvector groupuniqarray histogram intervallengthsum kolmogorovsmirnovtest
          kurtpop kurtsamp lag laginframe largesttrianglethreebuckets last_value
          last_value_respect_nulls lastvaluerespectnulls lead leadinframe lttb mannwhitneyutest max
          max_by maxintersections maxintersectionsposition maxmappedarrays meanztest min min_by
          minmappedarrays mvtencode nonnegativederivative nth_value ntile percent_rank percentrank
          rank rankcorr retention row_number sequencecount sequencematch sequencematchevents
          sequencenextnode simplelinearregression singlevalueornull skewpop skewsamp sparkbar
          st_asmvt std stddev stddev_pop stddev_samp stddevpop stddevpopstable stddevsamp
          stddevsampstable stochasticlinearregression stochasticlogisticregression string_agg
          studentttest studentttestonesample sum sumcount sumkahan summapfiltered
          summapfilteredwithoverflow summappedarrays summapwithoverflow sumwithoverflow theilsu
          timeseriesgrouparray timeserieslasttwosamples topk topkweighted uniq uniqcombined
          uniqcombined64 uniqexact uniqhll12 uniqtheta uniqupto var_pop var_samp varpop varpopstable
          varsamp varsampstable welchttest windowfunnel
          """
              .strip()
              .split("\\s+"));

  private static final Pattern FAMILIES =
      Pattern.compile("(quantile|median|timeSeries\\w*ToGrid)\\w*", Pattern.CASE_INSENSITIVE);

  private Aggregates() {}

  /** Whether the name is an aggregate's, with any combinators such as -If or -State. */
  static boolean contains(String function) {
    if (FAMILIES.matcher(function).matches()) {
      return true;
    }
    String name = function;
    while (!NAMES.contains(name.toLowerCase(Locale.ROOT))) {
      Optional<String> combinator = COMBINATORS.stream().filter(name::endsWith).findFirst();
      if (combinator.isEmpty()) {
        return false;
      }
      name = name.substring(0, name.length() - combinator.get().length());
    }
    return true;
  }
}
