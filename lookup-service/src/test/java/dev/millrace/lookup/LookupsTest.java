package dev.millrace.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.millrace.lookup.index.Lookups;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Json;
import dev.millrace.reporting.TableSql;
import dev.millrace.testing.TestPostgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LookupsTest {
    private static final long ROOMY = 100_000_000;

    private final String table = LookupFixture.newTable();
    private final LookupFixture fixture;

    LookupsTest(@TempDir Path folder) {
        fixture = new LookupFixture(folder);
    }

    @ParameterizedTest(name = "cache of {0} bytes")
    @ValueSource(longs = {ROOMY, 0})
    void memoryAndTheDatabaseAgreeWithASearchRowByRow(long cache) {
        Random random = new Random(5);
        List<String> odd =
                Arrays.asList(null, "", " ", "a", "A", "ab", "b", "Zoë", "😀", "\"q\"\\", "x\ny", "z".repeat(200));
        Supplier<String> value =
                () -> random.nextInt(3) == 0 ? odd.get(random.nextInt(odd.size())) : "v" + random.nextInt(150);
        List<String[]> rows = Stream.generate(() -> new String[] {value.get(), value.get(), value.get()})
                .limit(20_000)
                .collect(toCollection(ArrayList::new));
        rows.add(10_000, new String[] {"long", "row", "é".repeat(300_000)});
        List<List<String>> keys = Stream.concat(
                        Stream.of(List.of("row", "long"), List.of("a\0", "a")),
                        Stream.generate(() -> Arrays.asList(value.get(), value.get()))
                                .limit(300))
                .toList();
        fixture.store(table, "2_name,a__r.b__c,v", rows);
        List<List<String>> expected = keys.stream()
                .map(key -> rows.stream()
                        .filter(row -> row[1] != null && row[0] != null && key.equals(List.of(row[1], row[0])))
                        .map(row -> row[2])
                        .toList())
                .toList();
        Lookups lookups = replica(cache);
        List<String> by = List.of("A__R.B__C", "2_name");

        assertThat(expected).anyMatch(List::isEmpty).anyMatch(matches -> matches.size() > 5);
        assertThat(ask(lookups, table, Map.of("select", "v", "by", by, "keys", keys, "all", true)))
                .isEqualTo(expected);
        assertThat(ask(lookups, table, Map.of("select", "v", "by", by, "keys", keys)))
                .isEqualTo(expected.stream()
                        .map(matches -> matches.isEmpty() ? null : matches.get(0))
                        .toList());
        assertThat(lookups.cachedBytes() > 0).isEqualTo(cache > 0);
    }

    @ParameterizedTest
    @ValueSource(longs = {ROOMY, 0})
    void plainKeysNumbersAndEmptyBatchesWork(long cache) {
        fixture.run(LookupFixture.job(fixture.output(table, "k,v", "1.50,a", "007,b")));
        String empty = fixture.store(LookupFixture.newTable(), "k,v", List.of());

        assertThat(replica(cache).answer(table, "{\"keys\": [1.50, \"007\", 7], \"by\": \"k\", \"select\": \"k\"}"))
                .asString(UTF_8)
                .isEqualTo("{\"values\":[\"1.50\",\"007\",null]}");
        assertThat(ask(replica(cache), table, Map.of("select", "v", "by", List.of("k", "v"), "keys", List.of())))
                .isEmpty();
        assertThat(values(replica(cache), empty, "a")).containsOnlyNulls();
    }

    @Test
    void everyReplicaAnswersFromANewTableAtOnceAndNeverFromAMixture() {
        List<Lookups> replicas = List.of(replica(ROOMY), replica(ROOMY), replica(0));
        refresh(0);
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> reader = CompletableFuture.runAsync(() -> {
            while (!done.get()) {
                replicas.forEach(replica -> assertThat(new HashSet<>(values(replica, table, "a", "b")))
                        .hasSize(1)
                        .doesNotContainNull());
            }
        });
        try {
            for (int round = 1; round <= 15; round++) {
                refresh(round);
                for (Lookups replica : replicas) {
                    assertThat(values(replica, table, "a")).isEqualTo(List.of("round " + round));
                }
            }
        } finally {
            done.set(true);
        }
        reader.join();

        LookupFixture.REPORTING.catalog().delete(table);
        assertThatThrownBy(() -> values(replicas.get(0), table, "a"))
                .hasFieldOrPropertyWithValue("code", CommonError.NOT_FOUND);
        assertThat(replicas.get(0).cachedBytes()).isZero();
    }

    @Test
    void aTableGivesWayOnlyOnceItIsIdle() {
        String small = fixture.store(LookupFixture.newTable(), "k,v", numbered(1000));
        fixture.store(table, "k,v", numbered(1500));
        long csv = LookupFixture.csv(table).length();
        Lookups patient = new Lookups(LookupFixture.REPORTING, 3 * csv / 2, Duration.ofHours(1));
        Lookups eager = new Lookups(LookupFixture.REPORTING, 3 * csv / 2, Duration.ZERO);

        for (Lookups lookups : List.of(patient, eager)) {
            assertThat(values(lookups, small, "key 999")).isEqualTo(List.of("value 999"));
            assertThat(values(lookups, table, "key 1499")).isEqualTo(List.of("value 1499"));
        }
        assertThat(patient.cachedBytes()).isBetween(1L, csv);
        assertThat(eager.cachedBytes()).isBetween(csv, 3 * csv / 2);
    }

    @Test
    void anIdleIndexGivesWayToAnotherOfItsTable() {
        fixture.store(
                table,
                "k,v,w",
                IntStream.range(0, 1000)
                        .mapToObj(n -> new String[] {"k" + n, "v" + n, "w" + n / 10 * 10})
                        .toList());
        Map<String, Object> byW = Map.of("select", "k", "by", "w", "keys", List.of("w70"));
        Lookups roomy = replica(ROOMY);
        ask(roomy, table, byW);
        Lookups lookups = replica(roomy.cachedBytes());

        ask(lookups, table, byW);
        assertThat(lookups.cachedBytes()).isEqualTo(roomy.cachedBytes());
        assertThat(values(lookups, table, "k7")).isEqualTo(List.of("v7"));
        assertThat(lookups.cachedBytes()).isEqualTo(roomy.cachedBytes() - 900 * Long.BYTES);
    }

    @Test
    void repeatedKeysDoNotTakeTheCacheBeyondItsSize() {
        fixture.store(
                table,
                "k,v",
                IntStream.range(0, 1000)
                        .mapToObj(n -> new String[] {"same", "v" + n})
                        .toList());
        Lookups roomy = replica(ROOMY);
        values(roomy, table, "same");
        Lookups lookups = replica(roomy.cachedBytes() - 1);

        for (int call = 0; call < 2; call++) {
            assertThat(values(lookups, table, "same")).isEqualTo(List.of("v0"));
            assertThat(lookups.cachedBytes()).isZero();
        }
    }

    @Test
    void slowScansOfOneTableLeaveConnectionsForARefreshOfAnother() throws Exception {
        String slow = fixture.store(LookupFixture.newTable(), "k,v", numbered(1));
        long id = LookupFixture.REPORTING.catalog().version(slow).orElseThrow().id();
        Lookups lookups = replica(0);
        ExecutorService callers = Executors.newCachedThreadPool();
        try (Connection blocker = LookupFixture.REPORTING.connectAlone();
                Statement statement = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            statement.execute("LOCK TABLE " + TableSql.table(id));

            List<Future<List<?>>> scans = new ArrayList<>();
            for (int caller = 0; caller < 40; caller++) {
                scans.add(callers.submit(() -> values(lookups, slow, "key 0")));
            }
            String blocked = "SELECT pid FROM pg_locks WHERE NOT granted AND relation = '%s'::regclass"
                    .formatted(TableSql.table(id));
            await().pollDelay(Duration.ZERO)
                    .until(() -> !TestPostgres.column(blocker, blocked).isEmpty());

            for (int round = 0; round < 10; round++) {
                assertThat(callers.submit(() -> refresh(1))).succeedsWithin(Duration.ofSeconds(15));
            }
            assertThat(scans).noneMatch(Future::isDone);
            blocker.rollback();
            for (Future<List<?>> scan : scans) {
                assertThat(scan.get()).isEqualTo(List.of("value 0"));
            }
        } finally {
            callers.shutdownNow();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {ROOMY, 0})
    void halfOfASurrogatePairMatchesNothing(long cache) {
        fixture.run(LookupFixture.job(fixture.output(table, "k,v", "?,unknown", "😀,glad")));
        String body = """
                {"select": "v", "by": "k", "keys": ["\\ud83d", "\\ude00", "\\ud83d\\ude00", "?"]}""";

        assertThat(replica(cache).answer(table, body))
                .asString(UTF_8)
                .isEqualTo("{\"values\":[null,null,\"glad\",\"unknown\"]}");
    }

    @Test
    void aReplyOfUnboundedSizeIsRefused() {
        fixture.store(table, "k,v", List.<String[]>of(new String[] {"a", "x".repeat(1_000_000)}));

        assertThatThrownBy(() -> values(
                        replica(ROOMY), table, Collections.nCopies(70, "a").toArray(String[]::new)))
                .hasFieldOrPropertyWithValue("code", CommonError.TOO_LARGE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"select": "w", "by": ["k"], "keys": []}                | no column 'w'; choose one of k, v
            {"select": "v", "by": ["k"], "keys": [["a", "b"]]}      | one value for each column
            {"select": "v", "by": ["k"], "keys": [["a"], []]}       | keys[1]
            {"select": "v", "by": ["k"], "keys": [[{"a": 1}]]}      | keys[0]
            {"select": "v", "by": [], "keys": []}                   | at least one column
            {"select": "v", "keys": []}                             | 'by' is required
            {"select": "v", "by": ["k"], "keys": [], "match": true} | select, by, keys and all
            {"select": "v", "by": ["k"], "keys": [["a"              | not valid JSON
            ``                                                      | Send an object
            """)
    void aBadRequestSaysWhatIsWrong(String body, String message) {
        refresh(0);

        assertThatThrownBy(() -> replica(ROOMY).answer(table, body))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(message);
    }

    private void refresh(int round) {
        fixture.run(LookupFixture.job(fixture.output(table, "k,v", "a,round " + round, "b,round " + round)));
    }

    private static List<String[]> numbered(int rows) {
        return IntStream.range(0, rows)
                .mapToObj(n -> new String[] {"key " + n, "value " + n})
                .toList();
    }

    private static Lookups replica(long cache) {
        return new Lookups(LookupFixture.REPORTING, cache, Duration.ZERO);
    }

    private static List<?> values(Lookups lookups, String table, String... keys) {
        return ask(lookups, table, Map.of("select", "v", "by", List.of("k"), "keys", List.of(keys)));
    }

    private static List<?> ask(Lookups lookups, String table, Map<String, Object> request) {
        String reply = new String(lookups.answer(table, Json.PUBLIC.write(request)), UTF_8);
        return (List<?>) Json.PUBLIC.read(reply, Map.class).get("values");
    }
}
