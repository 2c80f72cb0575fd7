package dev.millrace.publish.deliver;

import dev.millrace.formats.Compression;
import dev.millrace.formats.FileFormat;
import dev.millrace.formats.ZipWriter;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.publish.Archive;
import dev.millrace.model.publish.Publish;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Parallel;
import dev.millrace.model.stage.PublishedFile;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.publish.PublishError;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.store.Datasets;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.ProgressStream;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes the job's files, once for all destinations, and keeps them in the store for later downloads. */
final class Packer {
    private static final int SIDE_BY_SIDE = Math.min(4, Runtime.getRuntime().availableProcessors());

    private final StageRequest request;
    private final Publish publish;
    private final FileFormat format;
    private final Datasets datasets;
    private final Execution execution;

    Packer(StageRequest request, Publish publish, FileFormat format, Datasets datasets, Execution execution) {
        this.request = request;
        this.publish = publish;
        this.format = format;
        this.datasets = datasets;
        this.execution = execution;
    }

    List<Parcel> pack() {
        Map<String, Dataset> chosen = chosen();
        if (publish.archive() == Archive.ZIP && !chosen.isEmpty()) {
            return List.of(zip(chosen));
        }
        return Parallel.map(List.copyOf(chosen.entrySet()), SIDE_BY_SIDE, each -> file(each.getKey(), each.getValue()));
    }

    private Map<String, Dataset> chosen() {
        Map<String, Dataset> made = request.results().datasets();
        Map<String, Dataset> chosen = new LinkedHashMap<>();
        for (String name : DataFlow.of(request.plan()).published()) {
            Dataset dataset = made.get(name);
            if (dataset == null) {
                throw new Failure(
                        PublishError.UNKNOWN_DATASET,
                        "The job made no dataset '%s' to publish; choose from %s in 'publish.datasets'"
                                .formatted(name, made.keySet()));
            }
            chosen.put(name, dataset);
        }
        return chosen;
    }

    private Parcel file(String label, Dataset dataset) {
        String name = publish.fileName(label);
        ObjectStore.Content content = out -> format.write(label, dataset, datasets, execution, out);
        if (publish.archive() == Archive.GZIP) {
            return stored(name, label, List.of(dataset), "application/gzip", out -> Compression.gzip(content, out));
        }
        return format.prefixToStoredRows(label, dataset)
                .map(prefix -> new Parcel(
                        name, label, List.of(dataset), format.mediaType(), prefix, dataset.parts(), datasets))
                .orElseGet(() -> stored(name, label, List.of(dataset), format.mediaType(), content));
    }

    private Parcel zip(Map<String, Dataset> chosen) {
        String label = request.plan().subscription().name();
        LocalDateTime time = LocalDateTime.ofInstant(request.job().createdAt(), ZoneOffset.UTC);
        return stored(label + ".zip", label, List.copyOf(chosen.values()), "application/zip", out -> {
            try (ZipWriter zip = new ZipWriter(out, time)) {
                for (Map.Entry<String, Dataset> each : chosen.entrySet()) {
                    zip.add(
                            publish.fileName(each.getKey()),
                            entry -> format.write(each.getKey(), each.getValue(), datasets, execution, entry));
                }
            }
        });
    }

    /** A file that one destination has is not written again, so that all get the same bytes. */
    private Parcel stored(
            String name, String label, List<Dataset> contents, String mediaType, ObjectStore.Content content) {
        List<Part> parts = request.results().files().stream()
                .filter(earlier -> earlier.report().name().equals(name))
                .findFirst()
                .map(PublishedFile::parts)
                .orElseGet(() -> List.of(datasets.writePart(execution.newKey("published"), out -> {
                    content.writeTo(new ProgressStream(out, execution, "Writing " + name));
                    return contents.stream().mapToLong(Dataset::rows).sum();
                })));
        return new Parcel(name, label, contents, mediaType, "", parts, datasets);
    }
}
