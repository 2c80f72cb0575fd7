package dev.millrace.steps;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.step.Operation;
import dev.millrace.sql.duckdb.DuckSql;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.Origin;
import dev.millrace.sql.state.Basis;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The DuckDB session of one run of steps, and the datasets as the run has left them so far. */
final class Workspace {
    /** DuckDB copies an expression into each place that uses it, so a plan can double with every level. */
    private static final int MAX_DEPTH = 8;

    private static final Pattern TABLE_NAME = Pattern.compile("rows_\\d+");

    private final StepContext context;
    private final Map<String, Relation> datasets = new HashMap<>();
    private final Map<Relation, Dataset> written = new HashMap<>();
    private final Map<Relation, Relation> tables = new HashMap<>();
    private final Map<String, Relation> wholeTables = new HashMap<>();
    private final Map<Map.Entry<String, Set<String>>, Relation> lookupTables = new HashMap<>();
    private final Set<String> baselineKeys = new HashSet<>();
    private final Parameters parameters;
    private final Set<String> tableNames = new HashSet<>();
    private int tableCount;

    // These three are about the running step.
    private List<Relation> otherInputs = List.of();
    private @Nullable String output;
    private Map<String, Dataset> baselines = Map.of();

    Workspace(StepContext context) {
        this.context = context;
        parameters = Parameters.of(context.request());
        context.request()
                .results()
                .steps()
                .forEach(step -> baselineKeys.addAll(step.baselines().keySet()));
    }

    StageRequest request() {
        return context.request();
    }

    Parameters parameters() {
        return parameters;
    }

    Duck duck() {
        return context.duck();
    }

    void log(String line) {
        context.execution().log(line);
    }

    /** Starts a step. The dataset that it replaces no longer holds on to its tables. */
    void begin(List<Relation> otherInputs, @Nullable String output) {
        this.otherInputs = otherInputs;
        this.output = output;
        baselines = Map.of();
        datasets.remove(output);
    }

    /** The rows of {@link Operation#otherInputs}. */
    List<Relation> otherInputs() {
        return otherInputs;
    }

    /**
     * Leaves rows for this step in the next job, and gives those that the last successful job left. They are named after
     * the step's dataset, so that adding or renaming steps keeps them.
     */
    @Nullable
    Dataset swapBaseline(Relation rows) {
        String key = requireNonNull(output);
        while (!baselineKeys.add(key)) {
            key += "+";
        }
        baselines = sampled() ? Map.of() : Map.of(key, write(rows));
        return request().bindings().baselines().get(key);
    }

    /** Whether a table that the running step's changes keep up to date needs all its rows again. */
    boolean basisHasChanged() {
        StageRequest request = request();
        Parameters all = Parameters.ofAll(
                request.job(), request.plan(), request.results().parameters());
        return !sampled()
                && request.bindings().bases().containsKey(output)
                && Basis.all(DataFlow.of(request.plan())).stream()
                        .anyMatch(basis -> basis.origin() instanceof Origin.Compared
                                && basis.origin().dataset().equals(output)
                                && basis.hasChanged(request.bindings(), request.results(), all));
    }

    /** What the running step has left for the next job. */
    Map<String, Dataset> baselines() {
        return baselines;
    }

    /** Whether the extracts hold only their first rows, as in a preview. */
    boolean sampled() {
        return context.request().plan().rowLimit() != null;
    }

    /** A step's text with the parameters' values in it. */
    String fill(String template) {
        return parameters.fill(template, UnaryOperator.identity());
    }

    String literal(String template) {
        return DuckSql.literal(fill(template));
    }

    Relation dataset(String name) {
        return datasets.computeIfAbsent(name, unread -> read(context.datasets().apply(unread)));
    }

    Relation table(String name) {
        return wholeTables.computeIfAbsent(name, unread -> read(context.tables().apply(unread)));
    }

    /** A table in which only the used columns are sure to hold their values. */
    Relation lookupTable(String name, Set<String> used) {
        return lookupTables.computeIfAbsent(
                Map.entry(name, used), unread -> Relation.of(context.lookups().apply(name, used)));
    }

    /** Gives the rows as later steps will read them. */
    Relation put(String name, Relation relation) {
        Relation kept = relation.depth() < MAX_DEPTH ? relation : stored(relation);
        datasets.put(name, kept);
        return kept;
    }

    Relation read(Dataset dataset) {
        Relation relation = Relation.of(context.duck().scan(dataset));
        written.put(relation, dataset);
        return relation;
    }

    /** The rows as a dataset, up to a preview's limit. Rows that came from one unchanged are not written again. */
    Dataset write(Relation relation) {
        return written.computeIfAbsent(relation, this::copy);
    }

    /** The same rows in a table, whose {@code rowid} counts them from 0. */
    Relation stored(Relation relation) {
        Relation table = tables.get(relation);
        if (table == null) {
            table = store(relation.columns(), "SELECT * FROM " + relation.source());
            tables.put(relation, table);
        }
        return table;
    }

    /** Runs {@code SELECT fields rest} and keeps the result in a table. */
    Relation store(List<Field> fields, String from, String rest) {
        return store(Field.columns(fields), "SELECT %s FROM %s %s".formatted(Field.list(fields), from, rest));
    }

    Relation store(List<Column> columns, String select) {
        String name = "rows_" + ++tableCount;
        String physical = IntStream.range(0, columns.size())
                .mapToObj(index -> "c" + index)
                .collect(joining(", "));
        try {
            context.duck().execute("CREATE TABLE %s (%s) AS %s".formatted(name, physical, select));
        } catch (Failure failure) {
            // DuckDB's own words would show the values.
            throw failure.getMessage().startsWith("Out of Range Error: Overflow in HUGEINT addition")
                    ? StepError.NUMBER_TOO_LONG.because(
                            "a sum needs more than 38 digits, before and after the point; round its numbers first with a rule or a query")
                    : failure;
        }
        tableNames.add(name);
        long rows = Long.parseLong(value("SELECT count(*) FROM " + name));
        Relation table = new Relation(name, columns, rows, 0);
        tables.put(table, table);
        return table;
    }

    /** The rows that meet a condition, which is never null. A table that no dataset reads is thinned out in place. */
    Relation filter(Relation input, String condition) {
        if (!unusedTables().contains(input.source())) {
            return store(input.fields(), input.source(), "WHERE " + condition);
        }
        long removed = duck().execute("DELETE FROM %s WHERE NOT %s".formatted(input.source(), condition));
        // Its rowids have gaps now. What else is remembered of it is keyed by the old count, and is not found again.
        tables.values().removeIf(table -> table.source().equals(input.source()));
        return input.withRows(input.rows() - removed);
    }

    /** Drops the tables that no dataset reads any more, so that memory does not grow with the number of steps. */
    void dropUnused() {
        Set<String> unused = unusedTables();
        unused.forEach(name -> context.duck().execute("DROP TABLE " + name));
        tableNames.removeAll(unused);
        tables.values().removeIf(table -> unused.contains(table.source()));
    }

    List<List<@Nullable String>> rows(String select) {
        return context.duck().rows(select);
    }

    /** The one value that a query gives. */
    @Nullable
    String value(String select) {
        return rows(select).get(0).get(0);
    }

    private Set<String> unusedTables() {
        Set<String> unused = new HashSet<>(tableNames);
        datasets.values()
                .forEach(dataset ->
                        TABLE_NAME.matcher(dataset.source()).results().forEach(found -> unused.remove(found.group())));
        return unused;
    }

    private Dataset copy(Relation relation) {
        String limit = sampled() ? " LIMIT " + request().plan().rowLimit() : "";
        List<String> headers = relation.columns().stream().map(Column::name).toList();
        Dataset text = context.duck().write("SELECT * FROM " + relation.source() + limit, headers);
        return new Dataset(relation.columns(), text.parts());
    }
}
