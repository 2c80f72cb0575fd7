package dev.millrace.system;

import dev.millrace.model.json.Fields;
import dev.millrace.model.query.Engine;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A subscription that is drawn by chance, from the table {@code t} to a table of Millrace's. {@link #recomputation} is the
 * same work in the source's own SQL, over all rows at once.
 */
record Pipeline(Source source, Choice choice, List<Piece> pieces, Sink sink, Engine engine, boolean filtersAtSource) {
    static final List<String> COUNTRIES = List.of("DE", "FR", "US");
    private static final String COLUMNS = "id, country, status, amount";

    enum Source {
        WHOLE,
        DELTA,
        CHANGES,
        NEW_FILES,
        MOVED_FILES,
        FOLLOWED_DELTA,
        FOLLOWED_CHANGES;

        boolean isFiles() {
            return this == NEW_FILES || this == MOVED_FILES;
        }

        boolean isFollowed() {
            return this == FOLLOWED_DELTA || this == FOLLOWED_CHANGES;
        }

        boolean compares() {
            return this == CHANGES || this == FOLLOWED_CHANGES;
        }

        boolean isDelta() {
            return this == DELTA || this == FOLLOWED_DELTA;
        }
    }

    /** Where the parameter {@code country} stands. */
    enum Choice {
        NOWHERE,
        LABEL,
        EXTRACT,
        QUERY,
        STEP;

        boolean choosesRows() {
            return this != NOWHERE && this != LABEL;
        }
    }

    enum Sink {
        LOAD,
        TABLE_REPLACED,
        TABLE_MERGED
    }

    /** In its SQL, IN is the step's input, and +CHANGE the column {@code _change} if there is one. */
    enum Piece {
        DOUBLE("SELECT id, country, status, amount * 2 AS amount +CHANGE FROM IN", null),
        ALL_COLUMNS("WITH x AS (SELECT * FROM IN) SELECT x.* FROM x", null),
        NAMED_COLUMNS("SELECT id, country, status, amount FROM IN", null),
        OPEN_ONLY("SELECT * FROM IN WHERE status = 'open'", null),
        KNOWN_STATUS(
                "SELECT x.id, x.country, s.name AS status, x.amount +CHANGE FROM IN x JOIN job.statuses s ON s.name = x.status",
                null),
        SELF_JOIN("SELECT x.* FROM IN x JOIN IN y ON y.id = x.id + 1", null),
        SHARE("SELECT id, country, status, sum(amount) OVER (PARTITION BY country) AS amount +CHANGE FROM IN", null),
        GROUPED("SELECT min(id) AS id, country, status, sum(amount) AS amount FROM IN GROUP BY country, status", null),
        TOP("SELECT * FROM (SELECT * FROM IN ORDER BY amount DESC, id LIMIT 5) x", null),
        LARGE_ONLY(
                "SELECT * FROM IN WHERE amount >= 30",
                "filter: {action: keep, all: [{column: amount, type: number, atLeast: 30}]}"),
        RAISED(
                "SELECT id, country, status, amount + 1 AS amount FROM IN",
                "rules: ['amount = CAST(amount AS BIGINT) + 1']"),
        SORTED("SELECT * FROM IN", "sort: {by: [amount]}"),
        SELECTED("SELECT * FROM IN", "selectColumns: {columns: [id, country, status, amount]}");

        private final String sql;
        private final @Nullable String step;

        Piece(String sql, @Nullable String step) {
            this.sql = sql;
            this.step = step;
        }
    }

    static Pipeline draw(Random random) {
        Source source = any(random, Source.values());
        // A lookup table is one for all values of a parameter, and files have no filter.
        // Files that are only moved are whole to a lookup table: each job's replace the last's.
        Sink sink = random.nextInt(4) > 0 || source == Source.MOVED_FILES ? Sink.LOAD : any(random, Sink.values());
        Choice choice = sink != Sink.LOAD || source.isFiles()
                ? any(random, Choice.NOWHERE, Choice.LABEL)
                : any(random, Choice.values());
        List<Piece> pieces = Stream.generate(() -> any(random, Piece.values()))
                .limit(random.nextInt(3))
                .toList();
        return new Pipeline(
                source,
                choice,
                pieces,
                sink,
                any(random, Engine.values()),
                sink == Sink.LOAD && !source.isFiles() && random.nextBoolean());
    }

    @SafeVarargs
    static <T> T any(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** What it was before its steps were written. */
    Pipeline withoutPieces() {
        return new Pipeline(source, choice, List.of(), sink, engine, filtersAtSource);
    }

    /** Whether a job can read its source's rows again, for a table that has gone out of date. */
    boolean rereads() {
        return sink == Sink.LOAD && !source.isFiles() && !source.isFollowed();
    }

    boolean filters() {
        return pieces.stream().anyMatch(EnumSet.of(Piece.OPEN_ONLY, Piece.KNOWN_STATUS, Piece.LARGE_ONLY)::contains);
    }

    /** The subscription that jobs are started for is called {@code name}, and so is the table. */
    String definitions(String name) {
        List<String> documents = new ArrayList<>();
        List<String> steps = new ArrayList<>();
        String filter = Stream.of(choice == Choice.EXTRACT ? "country = {{country}}" : "true", sourceFilter())
                .filter(condition -> !condition.equals("true"))
                .reduce((one, other) -> one + " AND " + other)
                .map(", filter: '%s'"::formatted)
                .orElse("");
        String extract = source.isFiles()
                ? "{file: '%s/in/*.csv', as: t, ifMissing: skip, types: {id: integer, amount: integer}, %s}"
                        .formatted(name, source == Source.NEW_FILES ? "pick: new" : "moveTo: " + name + "/done")
                : "{table: t, connection: ${NAME}, columns: [%s]%s%s}"
                        .formatted(COLUMNS, filter, source.isDelta() ? ", delta: {column: changed}" : "");
        String changes = source.compares() ? "{changes: {key: [id]}, from: t}" : "";
        Function<String, String> query = fields -> {
            documents.add("{kind: Query, name: %s_%d, engine: %s, %s}"
                    .formatted(name, steps.size(), Fields.spelling(engine), fields));
            return "{query: %s_%d}".formatted(name, steps.size());
        };
        if (source.isFollowed()) {
            documents.add(
                    "{kind: Subscription, name: %s, parameters: [{name: country, type: string, value: DE}], extract: [%s], steps: [%s]}"
                            .formatted(name, extract, changes));
            steps.add(query.apply(
                    "sql: 'SELECT * FROM job.earlier', inputs: [{as: earlier, subscription: %s, dataset: t}], output: {file: t}"
                            .formatted(name)));
        } else if (source.compares()) {
            steps.add(changes);
        }
        String input = "t";
        for (Map.Entry<String, Boolean> work : work()) {
            steps.add(
                    work.getValue()
                            ? query.apply("sql: \"%s\", output: {file: r}"
                                    .formatted(work.getKey()
                                            .replace("+CHANGE", source.compares() ? ", _change" : "")
                                            .replaceAll("\\bIN\\b", "job." + input)))
                            : "{%s, from: %s, as: r}".formatted(work.getKey(), input));
            input = "r";
        }
        if (sink != Sink.LOAD) {
            String rows = "SELECT %s FROM job.%s%s"
                    .formatted(COLUMNS, input, source.compares() ? " WHERE _change <> 'delete'" : "");
            String kept =
                    "SELECT CAST(id AS INTEGER) AS id, country, status, CAST(amount AS BIGINT) AS amount FROM %s__t o WHERE NOT EXISTS (SELECT 1 FROM job.t n WHERE n.id = CAST(o.id AS INTEGER)) UNION ALL "
                            .formatted(name);
            steps.add(query.apply("sql: \"%s\", output: {lookupTable: %s}"
                    .formatted(sink == Sink.TABLE_MERGED ? kept + rows : rows, name)));
        }
        documents.add(
                "{kind: Subscription, name: %s, parameters: [{name: country, type: string, value: DE}], extract: [{table: statuses, connection: ${NAME}}%s], steps: [%s], load: [%s], triggers: {after: [%s]}}"
                        .formatted(
                                source.isFollowed() ? name + "_next" : name,
                                source.isFollowed() ? "" : ", " + extract,
                                String.join(", ", steps),
                                sink == Sink.LOAD ? "{dataset: %s, table: %s, key: [id]}".formatted(input, name) : "",
                                source.isFollowed() ? "{subscription: %s}".formatted(name) : ""));
        return String.join("\n---\n", documents);
    }

    /** Each step's text, with whether it is a query. */
    private List<Map.Entry<String, Boolean>> work() {
        Stream<Map.Entry<String, Boolean>> chosen =
                switch (choice) {
                    case NOWHERE, EXTRACT -> Stream.empty();
                    case LABEL -> Stream.of(Map.entry("insertColumn: {name: batch, value: '{{country}}'}", false));
                    case QUERY -> Stream.of(Map.entry("SELECT * FROM IN WHERE country = {{country}}", true));
                    case STEP ->
                        Stream.of(Map.entry(
                                "filter: {action: keep, all: [{column: country, equals: '{{country}}'}]}", false));
                };
        return Stream.concat(
                        chosen,
                        pieces.stream()
                                .map(piece ->
                                        Map.entry(piece.step == null ? piece.sql : piece.step, piece.step == null)))
                .toList();
    }

    /** Gives each row as one text. */
    String recomputation(String country) {
        String rows = "SELECT %s FROM t WHERE %s AND %s"
                .formatted(
                        COLUMNS, sourceFilter(), choice.choosesRows() ? "country = '%s'".formatted(country) : "true");
        for (Piece piece : pieces) {
            String input = "step" + rows.length();
            rows = "WITH %s AS (%s) SELECT * FROM (%s) made"
                    .formatted(
                            input,
                            rows,
                            piece.sql.replace("+CHANGE", "").replace("job.", "").replaceAll("\\bIN\\b", input));
        }
        return "SELECT concat_ws(',', %s) FROM (%s) result".formatted(COLUMNS, rows);
    }

    private String sourceFilter() {
        return filtersAtSource ? "amount < 75" : "true";
    }

    String outcome(String name) {
        return "SELECT concat_ws(',', %s) AS line FROM %s".formatted(COLUMNS, sink == Sink.LOAD ? name : name + "__t");
    }
}
