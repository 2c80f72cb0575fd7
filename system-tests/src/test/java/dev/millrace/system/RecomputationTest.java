package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Refusal;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Mode;
import dev.millrace.system.Pipeline.Source;
import dev.millrace.testing.TestPostgres;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A subscription that is drawn by chance is refused, or after jobs between random changes to its source its table is what
 * one computation over all rows gives. {@code -Dmillrace.seeds=500} tries more of them.
 */
class RecomputationTest extends SystemTest {
    private static final int ROUNDS = 3;
    private static final String REFUSALS =
            "(?s)The server refused this and changed nothing:(\n[^\n]*\\[(JOINS_DELTAS|DELTA_NOT_MERGED|PARTIAL_TOTALS|DELETES_DROPPED|STALE_ROWS)])+";

    private int lastId;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("millrace.seeds", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void isRefusedOrEndsEqualToAFullRecomputation(int seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        Pipeline pipeline = Pipeline.draw(random);
        TestPostgres database = source("""
                CREATE TABLE t (id int PRIMARY KEY, country text, status text, amount int, changed timestamptz DEFAULT now());
                CREATE TABLE statuses AS SELECT unnest(ARRAY['open', 'paid']) AS name""");
        api.put(Route.to("lookup-tables", name + "__t"), Body.text("text/csv", "id,country,status,amount\n"));
        try {
            apply(pipeline.definitions(name));
        } catch (Refusal refusal) {
            assertThat(refusal.getMessage()).as("%s", pipeline).matches(REFUSALS);
            assertThat(pipeline.source()).isNotEqualTo(Source.WHOLE);
            assertThat(pipeline.sink() != Pipeline.Sink.LOAD
                            || pipeline.filtersAtSource()
                            || !pipeline.pieces().isEmpty())
                    .as("%s has no cause to be refused", pipeline)
                    .isTrue();
            return;
        }
        boolean editedLater = pipeline.rereads() && random.nextInt(3) == 0;
        List<String> countries = new ArrayList<>(Pipeline.COUNTRIES);
        for (int round = 0; round < ROUNDS; round++) {
            change(database, pipeline, round, random);
            apply((round == 0 && editedLater ? pipeline.withoutPieces() : pipeline).definitions(name));
            Collections.shuffle(countries, random);
            boolean last = round == ROUNDS - 1;
            for (String country :
                    countries.subList(0, last && pipeline.choice().choosesRows() ? countries.size() : 1)) {
                // DE is the saved value, so its job need not be given it.
                boolean given = !country.equals("DE") && pipeline.choice() != Pipeline.Choice.NOWHERE;
                // A full job reads all files again, and refuses a key that stands in two.
                boolean full = random.nextInt(5) == 0 && (pipeline.source() != Source.NEW_FILES || pipeline.filters());
                run(pipeline, full ? Mode.FULL : Mode.DELTA, given ? Map.of("country", country) : Map.of());
            }
        }

        // A whole dataset replaces its table in each job.
        List<String> loaded =
                pipeline.source() == Source.WHOLE || !pipeline.choice().choosesRows()
                        ? countries.subList(countries.size() - 1, countries.size())
                        : countries;
        assertThat(api.post(Route.to("sql"), Body.json(Map.of("sql", pipeline.outcome(name))))
                        .path("rows")
                        .valueStream()
                        .map(row -> row.get(0).asText()))
                .as("%s%n%s", pipeline, pipeline.definitions(name))
                .containsExactlyInAnyOrderElementsOf(loaded.stream()
                        .flatMap(country -> database.column(pipeline.recomputation(country)).stream())
                        .toList());
    }

    private void run(Pipeline pipeline, Mode mode, Map<String, String> values) {
        ended(jobs.start(name, mode, values), JobState.SUCCEEDED);
        if (pipeline.source().isFollowed()) {
            ended(jobs.get(jobs.idOf(name + "_next")), JobState.SUCCEEDED);
        }
    }

    /**
     * Only a source that is read whole shows its deletes. A file has the rows that are new or changed; it has no key
     * of its own, so a row that a filter leaves out is no version of an earlier one. */
    private void change(TestPostgres database, Pipeline pipeline, int round, Random random) {
        StringBuilder script = new StringBuilder();
        for (int id = 1; id <= lastId; id++) {
            int fate = random.nextInt(8);
            if (fate < 3 && !(pipeline.source().isFiles() && pipeline.filters())) {
                script.append("UPDATE t SET (country, status, amount, changed) = (%s, now()) WHERE id = %d;"
                        .formatted(values(random), id));
            } else if (fate == 3
                    && (pipeline.source().compares()
                            || (pipeline.source() == Source.WHOLE && pipeline.sink() != Pipeline.Sink.TABLE_MERGED))) {
                script.append("DELETE FROM t WHERE id = %d;".formatted(id));
            }
        }
        for (int added = 0; added < 12; added++) {
            script.append("INSERT INTO t VALUES (%d, %s);".formatted(++lastId, values(random)));
        }
        if (pipeline.rereads() && random.nextInt(3) == 0) {
            script.append(
                    "UPDATE statuses SET name = CASE name WHEN 'paid' THEN 'void' WHEN 'void' THEN 'paid' ELSE name END;");
        }
        database.execute(script.toString());
        if (pipeline.source().isFiles()) {
            List<String> rows = database.column(
                    "SELECT concat_ws(',', id, country, status, amount) FROM t WHERE changed = (SELECT max(changed) FROM t)");
            upload("%s/in/%d.csv".formatted(name, round), "id,country,status,amount\n" + String.join("\n", rows));
        }
    }

    private static String values(Random random) {
        return "'%s', '%s', %d"
                .formatted(
                        Pipeline.COUNTRIES.get(random.nextInt(3)),
                        Pipeline.any(random, "open", "open", "paid", "void"),
                        random.nextInt(100));
    }
}
