package dev.millrace.config.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.config.Suggestions;
import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.parameter.Placeholders;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.Query;
import dev.millrace.model.step.ColumnRef;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.step.TabularStep;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.Headers;
import dev.millrace.sql.SelectItem;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.TableReference;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowSource;
import dev.millrace.sql.flow.FlowStep;
import dev.millrace.sql.rank.ResultColumns;
import jakarta.inject.Singleton;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Steps name columns that exist, and queries give none twice, wherever the inputs' columns are known. What follows from
 * the definitions alone is an error. What rests on data as it was last seen is a warning, since the data may be next to change.
 */
@Singleton
final class ColumnCheck implements DefinitionCheck {
    private final SeenColumns seen;

    ColumnCheck(SeenColumns seen) {
        this.seen = seen;
    }

    @Override
    public void check(Definition saved, Review review) {
        if (saved instanceof Query query && SqlCheck.statement(query).isPresent() && standsAlone(query, review)) {
            mistakeIn(query, SqlCheck.path(query), tablesOf(query, Map.of(), true))
                    .ifPresent(found -> review.warn(found.path(), found.code(), found.message()));
        } else if (saved instanceof Subscription subscription) {
            review.flow(subscription).ifPresent(flow -> {
                List<Problem> certain = follow(flow, Map.of(), false);
                certain.forEach(found -> review.error(found.path(), found.code(), found.message()));
                if (certain.isEmpty() && !flow.steps().isEmpty()) {
                    follow(flow, seen.ofExtracts(flow), true)
                            .forEach(found -> review.warn(found.path(), found.code(), found.message()));
                }
            });
        }
    }

    /** A step is checked with its subscriptions, which know what comes before it. */
    private static boolean standsAlone(Query query, Review review) {
        return review.definitions().all(Subscription.class).stream()
                .flatMap(subscription -> subscription.enabledSteps().stream())
                .noneMatch(
                        step -> step instanceof QueryStep named && named.query().equals(query.name()));
    }

    private List<Problem> follow(DataFlow flow, Map<String, ResultColumns> extracts, boolean stored) {
        Map<TableReference, ResultColumns> made = new HashMap<>();
        for (FlowSource source : flow.sources()) {
            List<String> chosen =
                    source.extract() instanceof TableExtract table && !source.delta() ? table.columns() : List.of();
            made.put(
                    TableReference.ofDataset(source.dataset()),
                    chosen.isEmpty()
                            ? extracts.getOrDefault(source.dataset(), ResultColumns.UNKNOWN)
                            : ResultColumns.named(chosen, true));
        }
        List<Problem> findings = new ArrayList<>();
        for (FlowStep step : flow.steps()) {
            ResultColumns result = ResultColumns.UNKNOWN;
            if (step.step() instanceof QueryStep named) {
                Query query = flow.plan().query(named.query());
                Function<TableReference, ResultColumns> tables = tablesOf(query, made, stored);
                mistakeIn(query, step.path(), tables)
                        .ifPresent(found -> findings.add(
                                new Problem(found.path(), found.code(), step.label() + ": " + found.message())));
                result = ResultColumns.of(SelectStatement.of(query), tables);
            } else if (step.step() instanceof TabularStep tabular
                    && !step.inputs().isEmpty()) {
                ResultColumns input =
                        made.getOrDefault(TableReference.ofDataset(step.inputs().get(0)), ResultColumns.UNKNOWN);
                namesIn(tabular.operation())
                        .filter(name -> Placeholders.names(name).isEmpty() && input.lacks(name))
                        .forEach(name ->
                                findings.add(unknown(step.path(), step.label() + " reads", name, input.names())));
            }
            if (step.output() != null) {
                made.put(TableReference.ofDataset(step.output()), result);
            }
            step.tablesWritten().forEach(table -> made.put(new TableReference(table), ResultColumns.UNKNOWN));
        }
        return findings;
    }

    /** @param stored whether stored tables and streams count as known */
    private Function<TableReference, ResultColumns> tablesOf(
            Query query, Map<TableReference, ResultColumns> made, boolean stored) {
        Map<TableReference, ResultColumns> tables = new HashMap<>();
        for (TableReference table : SelectStatement.of(query).tables()) {
            boolean dataset = table.kind() == TableReference.Kind.DATASET;
            Optional<Input> input = query.inputs().stream()
                    .filter(each -> table.isDataset(each.as()))
                    .findFirst();
            ResultColumns columns =
                    input.isPresent() ? null : made.get(dataset ? TableReference.ofDataset(table.dataset()) : table);
            if (columns == null && stored) {
                columns = dataset ? input.map(seen::ofStream).orElse(null) : seen.ofTable(table.name());
            }
            tables.put(table, requireNonNullElse(columns, ResultColumns.UNKNOWN));
        }
        return table -> requireNonNull(tables.get(table));
    }

    private static Optional<Problem> mistakeIn(
            Query query, String path, Function<TableReference, ResultColumns> tables) {
        SelectStatement statement = SelectStatement.of(query);
        try {
            // SqlCheck reports a name that the select list itself repeats.
            if (SelectItem.of(statement.nodes()).stream().anyMatch(SelectItem::expands)) {
                Headers.requireDistinct(ResultColumns.of(statement, tables).names());
            }
        } catch (Failure repeated) {
            return Optional.of(new Problem(path, repeated.code().name(), repeated.getMessage()));
        }
        return UnknownColumns.first(statement, tables)
                .map(found -> unknown(
                        path, "The SQL reads", requireNonNull(found.name().name()), found.among()));
    }

    private static Problem unknown(String path, String reader, String column, List<String> among) {
        List<String> close = Suggestions.closeTo(column, among);
        return new Problem(
                path,
                "UNKNOWN_COLUMN",
                "%s the column '%s', which its input lacks; choose one of %s"
                        .formatted(reader, column, String.join(", ", close.isEmpty() ? among : close)));
    }

    /** Every {@link ColumnRef} of an operation is to a column of its input. */
    private static Stream<String> namesIn(@Nullable Object part) {
        if (part instanceof ColumnRef.Named named) {
            return Stream.of(named.name());
        } else if (part instanceof List<?> items) {
            return items.stream().flatMap(ColumnCheck::namesIn);
        } else if (part instanceof Record record) {
            return Stream.of(record.getClass().getRecordComponents())
                    .flatMap(component -> namesIn(valueOf(component, record)));
        }
        return Stream.empty();
    }

    private static @Nullable Object valueOf(RecordComponent component, Record record) {
        try {
            return component.getAccessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
