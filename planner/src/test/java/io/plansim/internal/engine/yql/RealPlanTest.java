package io.plansim.internal.engine.yql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RealPlanTest {
  private static final String MAP_JOIN =
      "{'Name':'YtMap!','Inputs':[[1,1]],'Streams':{'Mapper':[{'Name':'FlatMap','Children':[[{'Name':'MapJoinCore'}]]}]}%s}";
  private static final String REDUCE =
      "{'Name':'%s','InputSections':%s,'Streams':{'Reducer':[{'Name':'%s'}]}}";

  @Test
  void reducersTellCommonMergeAndStar() {
    Map<String, Object> facts =
        observe(
            List.of(),
            REDUCE.formatted("YtMapReduce!", "[[0],[1]]", "CommonJoinCore"),
            REDUCE.formatted("YtReduce!", "[[0],[1]]", "CommonJoinCore"),
            REDUCE.formatted("YtReduce!", "[[0],[1],[2]]", "FoldMap"),
            "{'Name':'YtPublish!'}");
    assertEquals(List.of("common", "merge", "star"), facts.get("joins"));
    assertEquals(List.of("MapReduce", "Reduce", "Reduce"), facts.get("operations"));
  }

  @Test
  void likeMapsOverOneInputAreShards() {
    String shard = MAP_JOIN.formatted("");
    assertEquals(List.of("map"), observe(List.of("common"), shard).get("joins"));
    assertEquals(List.of("sharded-map"), observe(List.of("common"), shard, shard).get("joins"));
  }

  @Test
  void aKeyFilterMeansLookupUnlessAMapJoinWasPredicted() {
    String filtered = MAP_JOIN.formatted(",'InputKeyFilterColumns':['k']");
    assertEquals(List.of("lookup"), observe(List.of("merge"), filtered).get("joins"));
    assertEquals(List.of("map"), observe(List.of("map"), filtered).get("joins"));
  }

  @Test
  void anUnfinishedPlanIsRefused() {
    InputException refusal =
        assertThrows(InputException.class, () -> observe(List.of(), "{'Name':'YtEquiJoin!'}"));
    assertTrue(refusal.getMessage().contains("finished query"), refusal.getMessage());
  }

  private static Map<String, Object> observe(List<String> predictedJoins, String... operations) {
    String json =
        "{'progress':{'yql_plan':{'Detailed':{'Operations':["
            + String.join(",", operations)
            + "]}}}}";
    return RealPlan.facts(
        Source.of("plan.json", json.replace('\'', '"')), Map.of("joins", predictedJoins));
  }
}
