package dev.millrace.model.job;

import static dev.millrace.model.json.Fields.listOf;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.millrace.model.query.Engine;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.step.Step;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A step as it was when its job was made. {@code rows} is null until it has finished. */
public record StepReport(
        String type,
        String name,
        @Nullable String query,
        @Nullable String description,
        @Nullable Engine engine,
        @Nullable String sql,
        List<String> outputs,
        @Nullable Long rows,
        @Nullable Long bytesScanned,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<StreamReport> streams) {
    public StepReport {
        streams = listOf(streams);
    }

    /** For a step that has read no stream. */
    public StepReport(
            String type,
            String name,
            @Nullable String query,
            @Nullable String description,
            @Nullable Engine engine,
            @Nullable String sql,
            List<String> outputs,
            @Nullable Long rows,
            @Nullable Long bytesScanned) {
        this(type, name, query, description, engine, sql, outputs, rows, bytesScanned, List.of());
    }

    public static StepReport planned(Step step, Plan plan) {
        if (!(step instanceof QueryStep queryStep)) {
            return new StepReport(
                    step.type(),
                    requireNonNullElse(step.name(), step.type()),
                    null,
                    null,
                    null,
                    null,
                    List.of(),
                    null,
                    null);
        }
        Query query = plan.query(queryStep.query());
        List<String> outputs = Stream.concat(
                        Stream.ofNullable(query.output().file()).map(file -> file + ".csv"),
                        query.output().tables().stream())
                .toList();
        return new StepReport(
                step.type(),
                requireNonNullElse(step.name(), query.name()),
                query.name(),
                query.description(),
                query.engine(),
                query.sql(),
                outputs,
                null,
                null);
    }

    public StepReport writing(String dataset) {
        return new StepReport(
                type, name, query, description, engine, sql, List.of(dataset + ".csv"), rows, bytesScanned);
    }

    public StepReport finished(long rowsWritten, @Nullable Long bytesRead) {
        return new StepReport(type, name, query, description, engine, sql, outputs, rowsWritten, bytesRead);
    }

    public StepReport reading(List<StreamReport> read) {
        return new StepReport(type, name, query, description, engine, sql, outputs, rows, bytesScanned, read);
    }
}
