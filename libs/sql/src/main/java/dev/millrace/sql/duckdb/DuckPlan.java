package dev.millrace.sql.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.millrace.model.json.Json;
import dev.millrace.sql.Token;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A query as DuckDB has bound it, which tells the type of every expression.
 *
 * @param probe the query with the insertions in it
 * @param insertions by their offsets in the query, to which all places refer
 * @param json from {@code json_serialize_plan}
 */
record DuckPlan(String probe, NavigableMap<Integer, String> insertions, JsonNode json) {
    private static final ObjectReader READER =
            Json.PUBLIC.mapper().reader().with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS);
    private static final Set<String> LONG_INTEGERS = Set.of("BIGINT", "HUGEINT");

    /** @param summed the tokens of each sum's argument */
    static DuckPlan of(String sql, List<Token> tokens, Collection<List<Token>> summed, DuckNumbers.Database duck) {
        NavigableMap<Integer, String> insertions = new TreeMap<>();
        // A plan is made without the setting that turns / into //.
        tokens.stream()
                .filter(token -> token.is("/")
                        && !sql.startsWith("//", token.start())
                        && !sql.startsWith("//", token.start() - 1))
                .forEach(slash -> insertions.put(slash.end(), "/"));
        // It has no place for an aggregate or a column, but has one for a CASE around them.
        for (List<Token> argument : summed) {
            insertions.put(argument.get(0).start(), " CASE WHEN true THEN ");
            insertions.put(argument.get(argument.size() - 1).end(), " END ");
        }
        StringBuilder probe = new StringBuilder(sql);
        insertions.descendingMap().forEach(probe::insert);
        duck.rows(DuckScan.STAND_IN);
        String json = duck.rows("SELECT CAST(json_serialize_plan(%s, optimize := false) AS VARCHAR)"
                        .formatted(DuckSql.literal(probe.toString())))
                .get(0)
                .get(0);
        duck.rows(DuckScan.DROP_STAND_IN);
        try {
            return new DuckPlan(probe.toString(), insertions, READER.readTree(json));
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("DuckDB's plan is not readable", e);
        }
    }

    /** DuckDB shows no plan of a query with a mistake, nor of a PIVOT that takes its columns from the data. */
    boolean isMissing() {
        return json.path("error").asBoolean();
    }

    /** Where the strings are that DuckDB, unasked, rounds to the type beside them. */
    List<Integer> roundedStrings() {
        return places(expressions(node -> {
            JsonNode string = node.path("child");
            String value = string.at("/value/value").asText();
            JsonNode type = node.path("return_type");
            return node.path("expression_class").asText().equals("BOUND_CAST")
                    && node.path("query_location").equals(string.path("query_location"))
                    && string.at("/value/type/id").asText().equals("VARCHAR")
                    && type.path("id").asText().matches("DECIMAL|U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?")
                    && DuckNumbers.hasFraction(DuckSql.literal(value))
                    && new BigDecimal(value.replace("_", "").strip())
                                    .stripTrailingZeros()
                                    .scale()
                            > type.at("/type_info/scale").asInt();
        }));
    }

    /** Where a sum of integers, or what is made from one, is divided with no remainder kept. */
    List<Integer> divisionsOfSums() {
        return places(expressions(node -> node.path("name").asText().equals("//")
                && node.at("/return_type/id").asText().equals("HUGEINT")));
    }

    /** Where the arguments start. */
    List<Integer> summedBigints() {
        return places(expressions(node -> node.path("name").asText().equals("sum"))
                .map(sum -> sum.at("/children/0"))
                .filter(argument ->
                        LONG_INTEGERS.contains(argument.at("/return_type/id").asText())));
    }

    private Stream<JsonNode> expressions(Predicate<JsonNode> wanted) {
        return descendants(json).filter(node -> node.has("expression_class") && wanted.test(node));
    }

    /** An expression that has no place is at -1. */
    private List<Integer> places(Stream<JsonNode> expressions) {
        return expressions
                .map(node -> place(node.path("query_location").asLong(-1)))
                .distinct()
                .toList();
    }

    private int place(long byteOfProbe) {
        byte[] bytes = probe.getBytes(UTF_8);
        if (byteOfProbe < 0 || byteOfProbe > bytes.length) {
            return -1;
        }
        int place = new String(bytes, 0, (int) byteOfProbe, UTF_8).length();
        for (Map.Entry<Integer, String> insertion : insertions.entrySet()) {
            if (place > insertion.getKey()) {
                place = Math.max(
                        insertion.getKey(), place - insertion.getValue().length());
            }
        }
        return place;
    }

    private static Stream<JsonNode> descendants(JsonNode node) {
        return Stream.concat(Stream.of(node), node.valueStream().flatMap(DuckPlan::descendants));
    }
}
