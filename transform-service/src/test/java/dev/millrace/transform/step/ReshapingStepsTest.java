package dev.millrace.transform.step;

import static dev.millrace.transform.step.Steps.failure;
import static dev.millrace.transform.step.Steps.result;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.json.Json;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReshapingStepsTest {
    private static final String SUM = "unpivot: {fromColumn: 1, nameColumn: q, valueColumn: v, aggregate: sum}";

    @Test
    void unpivotKeepsNullsAndText() {
        assertThat(result(
                        "id,q1,it's,z\n1,05,,a\n2,,\"\",b\n",
                        "unpivot: {fromColumn: q1, toColumn: 2, nameColumn: q, valueColumn: v}"))
                .isEqualTo("id,z,q,v\n1,a,q1,05\n1,a,it's,\n2,b,q1,\n2,b,it's,\"\"\n");
        assertThat(result("a,b\n1,2\n", "unpivot: {columns: [b, a], nameColumn: a, valueColumn: b}"))
                .isEqualTo("a,b\nb,2\na,1\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sum   | 0.3 | 70 |
            min   | 0.1 | 70 |
            max   | 0.2 | 70 |
            count | 2   | 1  | 0
            first | 0.2 | 70.0 |
            """)
    void aGroupOfOneRowGivesTheSameWithOrWithoutLargerGroups(
            String aggregate, String ofTwo, String ofOne, @Nullable String ofNull) {
        String step = SUM.replace("sum", aggregate);
        String singles = "a,q1,%s\n,q1,%s\n".formatted(ofOne, requireNonNullElse(ofNull, ""));

        assertThat(result("id,q1\nb,\na,70.0\nb,0.2\n,\nb,0.10\n", step))
                .isEqualTo("id,q,v\nb,q1," + ofTwo + "\n" + singles);
        assertThat(result("id,q1\na,70.0\n,\n", step)).isEqualTo("id,q,v\n" + singles);
    }

    @ParameterizedTest
    @CsvSource({"1, 6", "2, 9", "3, 17"})
    void sumsAgreeWithBigDecimal(long seed, int digits) {
        Random random = new Random(seed);
        Map<Integer, BigDecimal> sums = new LinkedHashMap<>();
        StringBuilder input = new StringBuilder("id,n\n");
        for (int row = 0; row < 2000; row++) {
            int id = random.nextInt(700);
            BigDecimal number = BigDecimal.valueOf(
                    random.nextLong() % (long) Math.pow(10, 1 + random.nextInt(digits)), random.nextInt(digits) - 1);
            String text = random.nextBoolean() ? number.toPlainString() : number.toString();
            input.append(id).append(',').append(text).append('\n');
            sums.merge(id, number, BigDecimal::add);
        }

        assertThat(result(input.toString(), SUM).lines().skip(1))
                .containsExactlyElementsOf(sums.entrySet().stream()
                        .map(sum -> sum.getKey() + ",n,"
                                + sum.getValue().stripTrailingZeros().toPlainString())
                        .toList());
    }

    @Test
    void oddSpellingsOfNumbersAreExact() {
        assertThat(result("id,n\n1, +5. \n2,.50\n3,-0.0\n4,0.000000000000000000015e19\n5,1200\n", SUM))
                .isEqualTo("id,q,v\n1,n,5\n2,n,0.5\n3,n,0\n4,n,0.15\n5,n,1200\n");
    }

    @Test
    void numbersAreNeverRounded() {
        assertThat(failure("id,n\n1,1e30\n1,0.000000001\n", SUM))
                .startsWith("NUMBER_TOO_LONG Step 1 (unpivot): the numbers for column 'n' need 31 digits");
    }

    @Test
    void aSumThatIsTooLongFailsWithoutShowingItsValues() {
        assertThat(failure("id,n\n" + "1,99999999999999999\n".repeat(20) + "2,0.12345678901234567890\n", SUM))
                .startsWith("NUMBER_TOO_LONG Step 1 (unpivot): a sum needs more than 38 digits")
                .doesNotContain("9999");
    }

    @Test
    void textInASumFailsEvenIfALaterStepRemovesItsRow() {
        assertThat(failure("id,a,b\n1,1,1\n2,2,two\n", SUM, "filter: {action: keep, all: [{column: id, equals: 1}]}"))
                .startsWith("NOT_A_NUMBER Step 1 (unpivot): row 2 of column 'b'");
    }

    @Test
    void pivotMakesColumnsInTheOrderOfTheirFirstRows() {
        assertThat(result("id,m,v\n2,Jan,01\n,Feb,x\n2,Feb,\"\"\n", "pivot: {nameColumn: m, valueColumn: v}"))
                .isEqualTo("id,Jan,Feb\n2,01,\"\"\n,,x\n");
    }

    @Test
    void pivotAggregatesTheNamesItIsGiven() {
        assertThat(result(
                        "id,m,v\n1,Jan,0.1\n2,Jan,0.2\n3,,5\n",
                        "pivot: {nameColumn: m, valueColumn: v, groupBy: [], names: [Feb, Jan], aggregate: sum}"))
                .isEqualTo("Feb,Jan\n,0.3\n");
    }

    @ParameterizedTest
    @CsvSource({"sum, 3.5, ''", "count, 2, 0", "first, 1, ''"})
    void pivotSpreadsManyNames(String aggregate, String ofBoth, String ofNone) {
        List<String> names = IntStream.range(0, 70).mapToObj(n -> "it's " + n).toList();
        String pivot = "pivot: {nameColumn: m, valueColumn: v, aggregate: %s, names: %s"
                .formatted(aggregate, Json.PUBLIC.write(names));
        String input = "id,m,v\nz,it's 69,1\nnone,other,7\n,it's 32,1\nz,it's 69,2.5\n,it's 0,1\n";
        String gap = "," + ofNone;

        assertThat(result(input, pivot + "}").lines())
                .containsExactly(
                        "id," + String.join(",", names),
                        "z" + gap.repeat(69) + "," + ofBoth,
                        "none" + gap.repeat(70),
                        ",1" + gap.repeat(31) + ",1" + gap.repeat(37));
        assertThat(result(input, pivot + ", groupBy: []}").lines().skip(1))
                .containsExactly("1" + gap.repeat(31) + ",1" + gap.repeat(36) + "," + ofBoth);
    }

    @Test
    void pivotLosesNoValueUnasked() {
        String pivot = "pivot: {nameColumn: m, valueColumn: v}";
        assertThat(failure("id,m,v\n1,Jan,1\n1,Feb,2\n1,Jan,3\n", pivot))
                .startsWith("DUPLICATE_KEY Step 1 (pivot): rows 1 and 3 have the same 'id', 'm'");
        assertThat(failure("id,m,v\n1,,1\n", pivot))
                .startsWith("NULL_KEY Step 1 (pivot): row 1 of column 'm' is blank");
        assertThat(failure(IntStream.range(0, 1001).mapToObj(n -> n + ",1\n").collect(joining("", "m,v\n", "")), pivot))
                .contains("more than 1000 names");
    }
}
