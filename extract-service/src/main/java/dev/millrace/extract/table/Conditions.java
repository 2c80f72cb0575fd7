package dev.millrace.extract.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.extract.database.Dialect;
import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.extract.database.Tables;
import dev.millrace.extract.database.Zone;
import dev.millrace.model.extract.Created;
import dev.millrace.model.extract.TableJoin;
import dev.millrace.model.extract.TableOptions;
import dev.millrace.model.extract.TargetType;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.sql.Advice;
import dev.millrace.sql.Expression;
import dev.millrace.sql.Nodes;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns the options that narrow a table into SQL conditions. */
final class Conditions {
    static final String ALL_ROWS = "TRUE";

    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d{2}-\\d{2}");

    private static final Set<String> BEFORE_TABLES = Set.of("from", "join", "table", ",");

    private final Session session;
    private final Dialect dialect;
    private final Tables tables;
    private final Parameters parameters;
    private final Map<Dialect.Filter, Expression> filters = new ConcurrentHashMap<>();
    private final Map<String, String> meanings = new ConcurrentHashMap<>();

    Conditions(Session session, Tables tables, Parameters parameters) {
        this.session = session;
        this.dialect = session.dialect();
        this.tables = tables;
        this.parameters = parameters;
    }

    static String allOf(List<String> conditions) {
        String all = conditions.stream()
                .filter(condition -> !condition.equals(ALL_ROWS))
                .collect(joining(" AND "));
        return all.isEmpty() ? ALL_ROWS : all;
    }

    static String where(String... conditions) {
        String all = allOf(List.of(conditions));
        return all.equals(ALL_ROWS) ? "" : " WHERE " + all;
    }

    /** Call it before the snapshot, as {@link #filter} too. */
    String of(SourceTable table, TableOptions options, Zone zone) {
        List<SourceTable> scope = List.of(table);
        String created = created(table, options.created(), zone);
        meanings.put(created, created(table, options.created(), new Zone(dialect, false)));
        return allOf(List.of(filter(options.filter(), scope), joins(scope, options.joins()), created));
    }

    /** @param scope the tables whose columns it may name, outermost first */
    String filter(@Nullable String filter, List<SourceTable> scope) {
        if (filter == null) {
            return ALL_ROWS;
        }
        Expression expression = Expression.parse(filter, dialect.syntax());
        Dialect.Filter sent = dialect.filter(session, expression, parameters, scope);
        filters.put(sent, expression);
        meanings.put(sent.sql(), expression.render(parameters));
        return sent.sql();
    }

    /** What may be names of tables that the filters read. */
    Stream<String> namesInSubqueries(TableOptions options) {
        return Stream.of(
                        Stream.ofNullable(options.filter()),
                        Stream.ofNullable(options.delta()).flatMap(delta -> Stream.ofNullable(delta.filter())),
                        filtersOf(options.joins()))
                .flatMap(Function.identity())
                .map(filter -> Nodes.tokens(filter, dialect.syntax()))
                .filter(tokens -> tokens.stream().anyMatch(token -> token.is("select") || token.is("table")))
                .flatMap(tokens -> IntStream.range(1, tokens.size())
                        .filter(at -> tokens.get(at - 1).isAny(BEFORE_TABLES)
                                && tokens.get(at).name() != null)
                        .mapToObj(at -> Nodes.at(tokens, at + 1).is(".")
                                ? tokens.get(at).name() + "."
                                        + Nodes.at(tokens, at + 2).name()
                                : requireNonNull(tokens.get(at).name())));
    }

    private static Stream<String> filtersOf(List<TableJoin> joins) {
        return joins.stream().flatMap(join -> Stream.concat(Stream.ofNullable(join.filter()), filtersOf(join.joins())));
    }

    /** Whether the statement holds SQL that a user wrote. */
    boolean hasFilter(String sql) {
        return filtersIn(sql).findAny().isPresent();
    }

    /** Readies a session of the snapshot for the filters that the statement holds. */
    void prepare(Session reader, String sql) {
        filtersIn(sql).forEach(filter -> filter.getKey().prepare().accept(reader));
    }

    /** For the filters that the statement holds. */
    Advice advice(String sql) {
        return new Advice(
                filtersIn(sql)
                        .flatMap(filter -> filter.getValue().nodes().stream())
                        .toList(),
                List.of(),
                parameters);
    }

    private Stream<Map.Entry<Dialect.Filter, Expression>> filtersIn(String sql) {
        return filters.entrySet().stream()
                .filter(filter -> sql.contains(filter.getKey().sql()));
    }

    /** The statement without the values of encrypted parameters. */
    String shown(String sql) {
        Map<String, String> shown = new HashMap<>();
        filters.forEach((sent, expression) -> shown.put(sent.sql(), expression.render(parameters.masked())));
        return replaced(sql, shown);
    }

    /** The condition with every value in its place and times in UTC, however it is sent. It may hold secrets. */
    String meaning(String condition) {
        return replaced(condition, meanings);
    }

    private static String replaced(String sql, Map<String, String> replacements) {
        List<String> longestFirst = replacements.keySet().stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        return StringUtils.replaceEach(
                sql,
                longestFirst.toArray(String[]::new),
                longestFirst.stream().map(replacements::get).toArray(String[]::new));
    }

    private String joins(List<SourceTable> scope, List<TableJoin> joins) {
        return allOf(joins.stream().map(join -> join(scope, join)).toList());
    }

    private String join(List<SourceTable> scope, TableJoin join) {
        SourceTable table = scope.get(scope.size() - 1);
        SourceTable other = tables.get(join.table());
        List<SourceTable> inner =
                Stream.concat(scope.stream(), Stream.of(other)).toList();
        List<Match> matches = join.on().entrySet().stream()
                .map(pair -> Match.of(
                        table.column(pair.getKey(), "joins.on"), other.column(pair.getValue(), "joins.on"), dialect))
                .toList();
        return "(%s) IN (SELECT %s FROM %s%s)"
                .formatted(
                        matches.stream().map(Match::left).collect(joining(", ")),
                        matches.stream().map(Match::right).collect(joining(", ")),
                        other.sql(),
                        where(filter(join.filter(), inner), joins(inner, join.joins())));
    }

    private String created(SourceTable table, @Nullable Created created, Zone zone) {
        if (created == null) {
            return ALL_ROWS;
        }
        SourceColumn column = table.column(created.column(), "created.column");
        return allOf(List.of(
                created.from() == null ? ALL_ROWS : bound(column, ">=", fill(created.from()), zone),
                created.to() == null ? ALL_ROWS : until(column, fill(created.to()), zone)));
    }

    /** A date stands for the whole of its day. */
    private String until(SourceColumn column, String end, Zone zone) {
        if (!column.kind().isTime() || !DATE.matcher(end).matches()) {
            return bound(column, "<=", end, zone);
        }
        if (zone.shifts(column)) {
            LocalDate day = LocalDate.parse(column.comparand(end, TargetType.Base.DATE));
            return zone.compared(column, "<", day.plusDays(1).toString());
        }
        return "%s < CAST(%s AS DATE) + INTERVAL '1' DAY".formatted(column.sql(), dialect.literal(column, end));
    }

    private static String bound(SourceColumn column, String operator, String value, Zone zone) {
        return value.equals(Created.NOW)
                ? zone.comparedWithNow(column, operator)
                : zone.compared(column, operator, value);
    }

    private String fill(String template) {
        return parameters.fill(template, UnaryOperator.identity());
    }
}
