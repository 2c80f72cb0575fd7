package dev.millrace.transform;

import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.extract.HttpExtract;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Fields;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Plan;
import dev.millrace.sql.Advice;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.TableReference;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.transform.engine.Source;
import java.util.stream.Collectors;

/** Words a query's failure for its author. Any other failure passes unchanged. */
final class QueryFailures {
    private QueryFailures() {}

    /** Says which query failed, and on which engine. The editor's query has no name that its author knows. */
    static Failure placed(Failure failure, Query query, boolean fromEditor) {
        if (!TransformStage.isAuthors(failure)) {
            return failure;
        }
        String subject = fromEditor ? "The query" : "Query '%s'".formatted(query.name());
        return new Failure(
                failure.code(),
                "%s failed on %s: %s".formatted(subject, Fields.spelling(query.engine()), failure.getMessage()),
                failure);
    }

    /** Adds the way out to an engine's own words, and for an unknown column those that the tables have. */
    static Failure advised(
            Failure failure, SelectStatement statement, QueryTables tables, Parameters parameters, Plan plan) {
        boolean unknownColumn = failure.code() == CommonError.UNKNOWN_COLUMN;
        if (!unknownColumn && failure.code() != TransformError.QUERY_FAILED) {
            return failure;
        }
        Advice advice = new Advice(statement.nodes(), tables.known().texts(), parameters);
        StringBuilder message = new StringBuilder(failure.getMessage()).append(advice.on(failure.getMessage()));
        if (unknownColumn) {
            DataFlow flow = DataFlow.of(plan);
            tables.sources().forEach(source -> message.append('\n').append(columnsOf(source, flow)));
        }
        return new Failure(failure.code(), message.toString(), failure);
    }

    private static String columnsOf(Source source, DataFlow flow) {
        TableReference table = new TableReference(source.name());
        boolean narrowed = table.kind() == TableReference.Kind.DATASET
                && flow.sources().stream()
                        .anyMatch(extract -> extract.dataset().equalsIgnoreCase(table.dataset())
                                && !(extract.extract() instanceof FileExtract
                                        || extract.extract() instanceof HttpExtract)
                                && !flow.neededColumns(extract.dataset()).all());
        return "%s has %s%s"
                .formatted(
                        source.name(),
                        source.columns().stream()
                                .map(column -> "'" + column.name() + "'")
                                .collect(Collectors.joining(", ")),
                        narrowed
                                ? "; a database's table may have more, since only columns that a query names are extracted"
                                : "");
    }
}
