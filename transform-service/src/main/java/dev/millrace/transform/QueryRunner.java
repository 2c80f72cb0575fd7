package dev.millrace.transform;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.StepReport;
import dev.millrace.model.json.Fields;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.stage.StepResult;
import dev.millrace.model.stage.TableOutput;
import dev.millrace.model.step.QueryStep;
import dev.millrace.reporting.LookupLimits;
import dev.millrace.sql.Headers;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.rank.TextRanking;
import dev.millrace.transform.engine.QueryEngine;
import dev.millrace.transform.engine.Selection;
import dev.millrace.transform.engine.Source;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a saved query to its engine: finds its tables, binds its parameters and names its result. */
final class QueryRunner {
    private final Engines engines;
    private final Execution execution;

    record Answer(Dataset dataset, long bytesScanned) {}

    QueryRunner(Engines engines, Execution execution) {
        this.engines = engines;
        this.execution = execution;
    }

    StepResult step(QueryStep step, StageRequest request) {
        Query query = request.plan().query(step.query());
        List<String> tables = query.output().tables();
        // One row too many is enough to know that a lookup table is too large.
        Long lookupLimit = query.output().lookupTable() == null ? null : LookupLimits.MAX_ROWS + 1;
        Answer answer = run(
                query,
                request,
                least(lookupLimit, request.plan().rowLimit()),
                bytes -> tables.forEach(table -> LookupLimits.check(table, 0, bytes)));
        Dataset dataset = answer.dataset();
        tables.forEach(table -> LookupLimits.check(table, dataset.rows(), dataset.bytes()));
        String file = query.output().file();
        return new StepResult(
                StepReport.planned(step, request.plan()).finished(dataset.rows(), answer.bytesScanned()),
                file == null ? Map.of() : Map.of(file, dataset),
                tables.stream()
                        .map(table -> new TableOutput(table, dataset, query.name(), query.description()))
                        .toList(),
                Map.of());
    }

    Answer run(Query query, StageRequest request, @Nullable Long mostRows, LongConsumer sizeCheck) {
        execution.log("Query '%s' on %s:\n%s"
                .formatted(
                        query.name(),
                        Fields.spelling(query.engine()),
                        query.sql().strip()));
        long started = System.nanoTime();
        try {
            SelectStatement statement = SelectStatement.of(query);

            QueryTables tables = new QueryTables(query, statement, request, () -> engines.openDuck(execution));
            List<Source> sources = tables.sources();
            QueryEngine engine = engines.get(query.engine());
            // The editor's limit only ends the page that it shows.
            boolean limited = query.limit() != null && !isFromEditor(query, request.plan());
            TextRanking ranking = TextRanking.check(statement, tables::columnsOf, engine::lacksType, limited);
            Parameters parameters = Parameters.of(request).with(query);
            Selection selection = new Selection(
                    ranking.statement().render(tables.known(), parameters),
                    holdsSecrets(statement, parameters),
                    sources,
                    least(query.limit(), mostRows),
                    sizeCheck);
            Dataset result;
            try {
                result = engine.run(selection, execution);
            } catch (Failure failure) {
                throw QueryFailures.advised(failure, statement, tables, parameters, request.plan());
            }
            List<String> headers =
                    statement.headers(result.columnNames(), tables.known().names());
            if (!isFromEditor(query, request.plan())) {
                Headers.requireDistinct(headers);
            }
            execution.log(String.format(
                    Locale.ROOT,
                    "Query '%s' gave %,d %s in %,d ms",
                    query.name(),
                    result.rows(),
                    result.rows() == 1 ? "row" : "rows",
                    (System.nanoTime() - started) / 1_000_000));
            return new Answer(
                    new Dataset(ranking.reveal(result.named(headers).columns()), result.parts()),
                    sources.stream().mapToLong(Source::bytes).sum());
        } catch (Failure failure) {
            throw QueryFailures.placed(failure, query, isFromEditor(query, request.plan()));
        }
    }

    private static boolean holdsSecrets(SelectStatement statement, Parameters parameters) {
        Parameters masked = parameters.masked();
        return statement.placeholders().stream()
                .anyMatch(name -> !masked.value(name).equals(parameters.value(name)));
    }

    /** Its result is only shown, so its columns need no names of their own. */
    private static boolean isFromEditor(Query query, Plan plan) {
        return plan.purpose() == Purpose.PREVIEW && query.name().equals(Plan.EDITOR_QUERY);
    }

    private static @Nullable Long least(@Nullable Long one, @Nullable Long other) {
        return Stream.of(one, other).filter(Objects::nonNull).min(Long::compare).orElse(null);
    }
}
