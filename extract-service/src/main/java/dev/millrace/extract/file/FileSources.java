package dev.millrace.extract.file;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.connectors.Connectors;
import dev.millrace.connectors.http.HttpEndpoint;
import dev.millrace.extract.file.format.Reading;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.extract.HttpExtract;
import dev.millrace.model.extract.SourceFormat;
import dev.millrace.model.extract.TargetType;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.Inspection;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.store.Datasets;
import dev.millrace.store.ObjectStore;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The extract stage's way to everything that is not a database: file connections and HTTP. */
@Singleton
public final class FileSources {
    private final Datasets datasets;
    private final Connectors connectors;

    public FileSources(Datasets datasets) {
        this.datasets = datasets;
        connectors = new Connectors(datasets.store());
    }

    /** @param extract a {@link FileExtract} or an {@link HttpExtract} */
    public Extraction read(Extract extract, StageRequest request, Execution execution) {
        if (extract instanceof FileExtract files) {
            try (ObjectStore store = connectors.open(connection(files.connection(), FileConnection.class, request));
                    Execution.Registration cancel = execution.onCancel(store)) {
                return new StoredFiles(
                                files, store, request, reading(files.format(), files.types(), request, execution))
                        .read();
            }
        }
        HttpExtract http = (HttpExtract) extract;
        try (HttpEndpoint endpoint = new HttpEndpoint(connection(http.connection(), HttpConnection.class, request));
                Execution.Registration cancel = execution.onCancel(endpoint)) {
            Stacked rows = ServedFile.read(
                    http, endpoint, Parameters.of(request), reading(http.format(), http.types(), request, execution));
            return new Extraction(http.as(), rows.dataset(), false, null, List.of(), rows.notes());
        }
    }

    public Inspection inspect(Connection connection) {
        return connectors.test(connection);
    }

    private Reading reading(
            @Nullable SourceFormat format, Map<String, TargetType> types, StageRequest request, Execution execution) {
        SourceFormat given = requireNonNullElse(format, SourceFormat.AUTOMATIC);
        // Whoever uploads a table reads the answer, so a note on a row of totals is enough.
        return new Reading(
                request.plan().purpose() == Purpose.UPLOAD ? given.orAllLastRows() : given,
                types,
                requireNonNullElse(request.plan().rowLimit(), Reading.ALL_ROWS),
                datasets,
                execution);
    }

    private static <T extends Connection> T connection(String name, Class<T> type, StageRequest request) {
        Connection connection = request.plan().connection(name);
        if (!type.isInstance(connection)) {
            throw new Failure(
                    CommonError.INVALID_REQUEST,
                    "Connection '%s' is of a type that this extract can't read; 'file' needs one that holds files, and 'http' one of type http"
                            .formatted(name));
        }
        return type.cast(connection);
    }
}
