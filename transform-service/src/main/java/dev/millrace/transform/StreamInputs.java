package dev.millrace.transform;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.query.Input;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Bindings.StoredStream;
import dev.millrace.sql.ColumnUse;
import dev.millrace.sql.duckdb.DuckSql;
import dev.millrace.transform.duckdb.DuckSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a query's input into one dataset. */
final class StreamInputs {
    private static final List<String> ORIGIN = List.of("_stream_id", "_stream_created_at");

    private static final String EXACT_NUMBER = "smallint|integer|bigint|numeric(\\(.*\\))?";

    private StreamInputs() {}

    static Dataset read(Input input, Bindings bindings, ColumnUse used, Supplier<DuckSession> sessions) {
        List<StoredStream> streams = bindings.streamsOf(input);
        if (streams.isEmpty()) {
            throw missing(input);
        }
        if (!input.streams().equals(Input.ALL)) {
            return streams.get(streams.size() - 1).dataset();
        }
        List<String> columns = columns(streams, used);
        try (DuckSession duck = sessions.get()) {
            String stacked = runsOfOneShape(streams).stream()
                    .map(run -> select(run, columns, duck))
                    .collect(Collectors.joining("\nUNION ALL\n"));
            Dataset rows = duck.write(
                    stacked, Stream.concat(columns.stream(), ORIGIN.stream()).toList());
            return new Dataset(
                    rows.columns().stream()
                            .map(column -> ORIGIN.contains(column.name()) ? column : typed(column, streams))
                            .toList(),
                    rows.parts());
        }
    }

    /** With the type that holds its values in all the streams, which is text if they disagree in more than size. */
    private static Column typed(Column column, List<StoredStream> streams) {
        boolean anyRows = streams.stream().anyMatch(stream -> stream.dataset().rows() > 0);
        List<Column> versions = streams.stream()
                .map(StoredStream::dataset)
                .filter(rows -> (rows.rows() > 0 || !anyRows) && rows.indexOf(column.name()) >= 0)
                .map(rows -> rows.columns().get(rows.indexOf(column.name())).named(column.name()))
                .distinct()
                .toList();
        if (versions.size() > 1
                && versions.stream().allMatch(each -> each.type().matches("smallint|integer|bigint"))) {
            return new Column(column.name(), "bigint");
        } else if (versions.size() > 1
                && versions.stream().allMatch(each -> each.type().matches(EXACT_NUMBER))) {
            return new Column(column.name(), "numeric");
        }
        return versions.isEmpty() ? column : Column.common(column.name(), versions);
    }

    /** Those of any stream, matched by name. An origin that a stream has itself gives way to the new one. */
    private static List<String> columns(List<StoredStream> streams, ColumnUse used) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        seen.addAll(ORIGIN);
        return streams.stream()
                .flatMap(stream -> stream.dataset().columnNames().stream())
                .filter(seen::add)
                .filter(used::includes)
                .toList();
    }

    /** There may be thousands of streams, but their columns seldom change. */
    private static List<List<StoredStream>> runsOfOneShape(List<StoredStream> streams) {
        List<List<StoredStream>> runs = new ArrayList<>();
        List<String> shape = null;
        for (StoredStream stream : streams) {
            if (!stream.dataset().columnNames().equals(shape)) {
                shape = stream.dataset().columnNames();
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(stream);
        }
        return runs;
    }

    private static String select(List<StoredStream> run, List<String> columns, DuckSession duck) {
        Dataset rows = new Dataset(
                run.get(0).dataset().columns(),
                run.stream()
                        .flatMap(stream -> stream.dataset().parts().stream())
                        .toList());
        Stream<String> values =
                columns.stream().map(rows::indexOf).map(index -> index < 0 ? "CAST(NULL AS VARCHAR)" : "c" + index);
        Stream<String> origin = Stream.of(
                ofFile(run, "VARCHAR", StoredStream::jobId),
                ofFile(run, "TIMESTAMPTZ", stream -> stream.createdAt().toString()));
        return "SELECT %s FROM %s"
                .formatted(
                        Stream.concat(values, origin).collect(Collectors.joining(", ")),
                        duck.scan(rows).sql());
    }

    /** A value of the stream that a row's file belongs to. */
    private static String ofFile(List<StoredStream> run, String type, Function<StoredStream, String> value) {
        String values = run.stream()
                .flatMap(stream -> stream.dataset().parts().stream().map(part -> DuckSql.literal(value.apply(stream))))
                .collect(Collectors.joining(", "));
        return "CAST([%s] AS %s[])[CAST(file_index AS BIGINT) + 1]".formatted(values, type);
    }

    private static Failure missing(Input input) {
        String problem = input.jobId().isEmpty()
                ? "Subscription '%s' has left no stream of '%s' yet; run it first, outside test mode"
                        .formatted(input.subscription(), input.dataset())
                : "Job %s has left no stream of '%s'; choose one under /subscriptions/%s/streams"
                        .formatted(input.streams(), input.dataset(), input.subscription());
        return new Failure(TransformError.NO_STREAM, problem);
    }
}
