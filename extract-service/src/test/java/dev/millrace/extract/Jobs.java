package dev.millrace.extract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.extract.database.SourcePools;
import dev.millrace.extract.file.FileSources;
import dev.millrace.extract.table.DatabaseExtractor;
import dev.millrace.extract.table.Pseudonymizer;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.job.Stage;
import dev.millrace.model.json.Json;
import dev.millrace.model.secret.Secret;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.Inspection;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.sandbox.SandboxLimits;
import dev.millrace.reporting.sandbox.Sandboxes;
import dev.millrace.store.Datasets;
import dev.millrace.store.FolderStore;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.testing.Requests;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the real stage for one subscription, and keeps its cursors between jobs as config-service does. */
final class Jobs implements AutoCloseable {
    static final String PSEUDONYM_KEY = "the installation's key";

    private final Path folder;
    private final Datasets datasets;
    private final SourcePools pools = new SourcePools();
    private final Reporting reporting;
    private final Sandboxes sandboxes;
    private final List<Definition> definitions = new ArrayList<>();
    private final Map<String, Cursor> cursors = new HashMap<>();
    private Clock clock = Clock.systemUTC();

    /** A job that has extracted. */
    record Done(Results results, List<String> log, Datasets datasets) {
        Extraction extraction(String name) {
            return results.extracts().stream()
                    .filter(each -> each.name().equals(name))
                    .findFirst()
                    .orElseThrow();
        }

        List<String> names() {
            return results.extracts().stream().map(Extraction::name).toList();
        }

        String csv(String name) {
            return csv(extraction(name).dataset());
        }

        String csv(Dataset dataset) {
            return DatasetText.csv(datasets, dataset);
        }

        /** The rows as lines of CSV, sorted. */
        List<String> lines(String name) {
            return csv(name).lines().skip(1).sorted().toList();
        }

        /** The numbers in the first column, sorted. */
        List<Integer> ids(String name) {
            return lines(name).stream()
                    .map(line -> Integer.valueOf(line.split(",")[0]))
                    .sorted()
                    .toList();
        }
    }

    /** Without a reporting database. */
    Jobs(Path folder) {
        this(folder, Reporting.open("jdbc:postgresql:never-opened", "nobody", ""));
    }

    Jobs(Path folder, Reporting reporting) {
        this.folder = folder;
        this.reporting = reporting;
        datasets = new Datasets(new FolderStore(folder));
        sandboxes = new Sandboxes(reporting, SandboxLimits.DEFAULT);
    }

    Datasets datasets() {
        return datasets;
    }

    Map<String, Cursor> cursors() {
        return cursors;
    }

    void define(Definition definition) {
        definitions.removeIf(each -> each.name().equals(definition.name()));
        definitions.add(0, definition);
    }

    void define(String yaml) {
        define(Requests.definition(yaml, Definition.class));
    }

    /** Leaves the cursor's JSON with the fields that the first release wrote. */
    void forgetWhatTheFirstReleaseDidNotStore(String dataset) {
        ObjectNode stored = Json.PUBLIC.read(Json.PUBLIC.write(cursors.get(dataset)), ObjectNode.class);
        stored.withObjectProperty("overlap")
                .retain("floor", "holds", "columns")
                .get("holds")
                .forEach(hold -> ((ObjectNode) hold).retain("floor", "transactions", "until"));
        cursors.put(dataset, Json.PUBLIC.read(stored.toString(), Cursor.class));
    }

    void passTime(Duration time) {
        clock = Clock.offset(clock, time);
    }

    /** Extracts table {@code t} of the connection {@code source} with these options. */
    Done table(String options) {
        return run(tableRequest(options));
    }

    Requests tableRequest(String options) {
        return request("extract: [{table: t, connection: source, %s}]".formatted(options));
    }

    Done run(String subscriptionFields) {
        return run(request(subscriptionFields));
    }

    Requests request(String subscriptionFields) {
        Bindings bindings = new Bindings(Map.of(), Map.copyOf(cursors), Map.of(), List.of());
        return Requests.of(
                        "kind: Subscription\nname: test\n" + subscriptionFields, definitions.toArray(Definition[]::new))
                .bindings(bindings);
    }

    /** As a job that goes on to succeed. */
    Done run(Requests request) {
        Done done = attempt(request);
        Results stored = Json.PUBLIC.read(Json.PUBLIC.write(done.results()), Results.class);
        stored.extracts().stream()
                .filter(each -> each.cursor() != null)
                .forEach(each -> cursors.put(each.name(), each.cursor()));
        return done;
    }

    /** As a job that fails in a later stage. */
    Done attempt(Requests request) {
        return attempt(request.to(Stage.EXTRACT), new RecordingExecution(folder));
    }

    Done attempt(StageRequest request, RecordingExecution execution) {
        DatabaseExtractor.Tools tools =
                new DatabaseExtractor.Tools(datasets, new Pseudonymizer(new Secret(PSEUDONYM_KEY)), 3, clock);
        FileSources files = new FileSources(datasets);
        ExtractStage stage = new ExtractStage(
                new DatabaseExtractor(tools), pools, sandboxes, files, new Inspector(files, reporting));
        return new Done(stage.run(request, execution), execution.lines(), datasets);
    }

    Inspection inspect(dev.millrace.model.connection.Connection connection, Purpose purpose) {
        return attempt(Requests.of("{kind: Subscription, name: test}", connection)
                        .purpose(purpose))
                .results()
                .inspection();
    }

    @Override
    public void close() {
        pools.close();
        sandboxes.close();
        reporting.close();
    }
}
