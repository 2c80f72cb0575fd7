package dev.millrace.extract;

import static java.util.stream.Collectors.joining;

import dev.millrace.extract.database.ReportingSource;
import dev.millrace.extract.database.Source;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.SourcePools;
import dev.millrace.extract.file.FileSources;
import dev.millrace.extract.table.DatabaseExtractor;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.DatabaseConnection;
import dev.millrace.model.connection.ReportingConnection;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Stage;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.Parallel;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.stage.StageWork;
import dev.millrace.reporting.sandbox.Sandboxes;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.Skips;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Reads a job's extracts into datasets: those of one database together, and the sources side by side. */
@Singleton
final class ExtractStage implements StageWork {
    private static final int SOURCES_AT_ONCE = 4;

    private final DatabaseExtractor databases;
    private final SourcePools pools;
    private final ReportingSource reporting;
    private final FileSources files;
    private final Inspector inspector;

    ExtractStage(
            DatabaseExtractor databases,
            SourcePools pools,
            Sandboxes sandboxes,
            FileSources files,
            Inspector inspector) {
        this.databases = databases;
        this.pools = pools;
        this.reporting = new ReportingSource(sandboxes);
        this.files = files;
        this.inspector = inspector;
    }

    @Override
    public Stage stage() {
        return Stage.EXTRACT;
    }

    @Override
    public Results run(StageRequest request, Execution execution) {
        Plan plan = request.plan();
        return switch (plan.purpose()) {
            case TEST_CONNECTION, LIST_TABLES ->
                request.results()
                        .withInspection(inspector.inspect(
                                plan.connections().get(0), plan.purpose() == Purpose.LIST_TABLES, execution));
            case RUN, PREVIEW, UPLOAD -> request.results().withExtracts(extract(request, execution));
        };
    }

    private List<Extraction> extract(StageRequest request, Execution execution) {
        DataFlow flow = DataFlow.of(request.plan());
        List<Extraction> read = Rereading.read(request, flow, each -> read(each, flow, execution));
        List<Extraction> extractions = Skips.spread(request.plan(), request.bindings(), read);
        extractions.forEach(extraction -> execution.log("Extracted %s: %s rows"
                        .formatted(extraction.name(), extraction.dataset().rows())
                + extraction.notes().stream().map(note -> ". " + note).collect(joining())));
        return extractions;
    }

    private List<Extraction> read(StageRequest request, DataFlow flow, Execution execution) {
        List<Supplier<List<Extraction>>> sources = new ArrayList<>();
        Map<String, List<Extract>> byDatabase = new LinkedHashMap<>();
        for (Extract extract : request.plan().subscription().enabledExtracts()) {
            if (extract instanceof TableExtract table) {
                byDatabase
                        .computeIfAbsent(table.connection(), name -> new ArrayList<>())
                        .add(table);
            } else if (extract instanceof ModelExtract records) {
                byDatabase
                        .computeIfAbsent(
                                request.plan().dataModel(records.model()).connection(), name -> new ArrayList<>())
                        .add(records);
            } else {
                sources.add(() -> List.of(files.read(extract, request, execution)));
            }
        }
        byDatabase.forEach((name, extracts) -> sources.add(
                () -> databases.extract(source(name, extracts, request), extracts, request, flow, execution)));

        List<String> order = flow.extracted();
        return Parallel.map(sources, SOURCES_AT_ONCE, Supplier::get).stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingInt(extraction -> order.indexOf(extraction.name())))
                .toList();
    }

    private Source source(String name, List<Extract> extracts, StageRequest request) {
        Connection connection = request.plan().connection(name);
        if (connection instanceof DatabaseConnection database) {
            return pools.pooled(database);
        }
        if (connection instanceof ReportingConnection && extracts.stream().allMatch(TableExtract.class::isInstance)) {
            return reporting.of(
                    name, extracts.stream().map(TableExtract.class::cast).toList(), request);
        }
        throw new Failure(
                SourceError.INVALID_OPTION,
                "Connection '%s' is no source database; name a postgres or mysql connection".formatted(name));
    }
}
