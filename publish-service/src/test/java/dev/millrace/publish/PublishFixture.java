package dev.millrace.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Stage;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.reporting.Reporting;
import dev.millrace.store.Datasets;
import dev.millrace.store.FolderStore;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.testing.Requests;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** Runs the real stage on datasets that a test gives, with the platform's store in a folder. */
public final class PublishFixture {
    /** Never connected to, since these subscriptions load nothing. */
    private static final Reporting NO_REPORTING = Reporting.open("jdbc:postgresql:unused", "", "");

    public final Datasets datasets;
    public RecordingExecution execution;

    private final Path folder;
    private String extractFields = "";
    private final List<Extraction> extracts = new ArrayList<>();

    public PublishFixture(Path folder) {
        this.folder = folder;
        datasets = new Datasets(new FolderStore(folder.resolve("platform")));
    }

    /** Columns are written as {@code "id bigint; name"}, and each part as it is stored. It replaces a dataset of that name. */
    public PublishFixture with(String name, String columns, String... parts) {
        List<Column> typed = Arrays.stream(columns.split("; "))
                .map(column -> (column + " text").split(" ", 2))
                .map(words -> new Column(words[0], words[1].replaceFirst(" text$", "")))
                .toList();
        List<Part> stored = Arrays.stream(parts)
                .map(part -> datasets.writePart("parts/" + UUID.randomUUID(), out -> {
                    out.write(part.getBytes(UTF_8));
                    return part.replaceAll("\"[^\"]*\"", "")
                            .chars()
                            .filter(each -> each == '\n')
                            .count();
                }))
                .toList();
        extracts.removeIf(extract -> extract.name().equals(name));
        extracts.add(Extraction.whole(name, new Dataset(typed, stored)));
        return this;
    }

    /** Further fields of every extract, such as {@code pick: new}. */
    public PublishFixture extracting(String fields) {
        extractFields = ", " + fields;
        return this;
    }

    /** The next attempt of the same job, from the last checkpoint. */
    public Results resume(StageRequest request) {
        return run(request.with(execution.lastCheckpoint()));
    }

    /** For a subscription {@code export} that extracts the datasets and has these further lines. */
    public Requests requests(String lines, Definition... connections) {
        String extract = extracts.stream()
                .map(each -> "{file: in.csv, connection: files, as: %s%s}".formatted(each.name(), extractFields))
                .collect(joining(", "));
        return Requests.of("kind: Subscription\nname: export\nextract: [%s]\n%s".formatted(extract, lines), connections)
                .results(Results.NONE.withExtracts(extracts));
    }

    public StageRequest request(String lines, Definition... connections) {
        return requests(lines, connections).to(Stage.PUBLISH);
    }

    public Results run(StageRequest request) {
        return run(request, execution = new RecordingExecution(folder));
    }

    public Results run(StageRequest request, Execution given) {
        return new PublishStage(datasets, NO_REPORTING).run(request, given);
    }

    public Results run(String lines, Definition... connections) {
        return run(request(lines, connections));
    }

    public Failure refusal(String lines, Definition... connections) {
        return assertThatExceptionOfType(Failure.class)
                .isThrownBy(() -> run(lines, connections))
                .actual();
    }

    /** Publishes to the file area with these options, and gives the only file. */
    public Path file(String options) {
        Results results = run(toFiles(options));
        assertThat(results.files()).hasSize(1);
        return folder.resolve("platform/files/out")
                .resolve(results.files().get(0).report().name());
    }

    public static String toFiles(String options) {
        return "publish: {%s, to: [{connection: files, path: out}]}".formatted(options);
    }
}
