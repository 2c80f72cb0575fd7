package dev.millrace.publish.deliver;

import dev.millrace.connectors.Connectors;
import dev.millrace.connectors.http.HttpEndpoint;
import dev.millrace.formats.FileFormat;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.publish.Publish;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Parallel;
import dev.millrace.model.stage.PublishedFile;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.publish.PublishError;
import dev.millrace.store.Datasets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One attempt at getting a job's files to all its destinations. Closing it removes what is staged and was not delivered. */
public final class Delivery implements AutoCloseable {
    private static final int SIDE_BY_SIDE = 4;

    private final List<PublishedFile> deliveredEarlier;
    private final List<Parcel> parcels;
    private final List<Destination> destinations;
    private final Execution execution;

    private Delivery(
            List<PublishedFile> deliveredEarlier,
            List<Parcel> parcels,
            List<Destination> destinations,
            Execution execution) {
        this.deliveredEarlier = deliveredEarlier;
        this.parcels = parcels;
        this.destinations = destinations;
        this.execution = execution;
    }

    /** Writes the files, unless an earlier attempt got as far as delivering them all. It reaches no destination yet. */
    public static Delivery of(StageRequest request, Execution execution, Datasets datasets, Connectors connectors) {
        Publish publish = request.plan().subscription().publish();
        if (publish == null || !request.results().files().isEmpty()) {
            return new Delivery(request.results().files(), List.of(), List.of(), execution);
        }
        FileFormat format = (FileFormat) publish.format();
        List<Parcel> parcels = new Packer(publish, format, datasets, execution).pack(request);
        List<Destination> destinations = new ArrayList<>();
        for (int index = 0; index < publish.to().size(); index++) {
            Consignment consignment =
                    Consignment.of(request, index, publish.to().get(index), parcels, execution);
            Connection connection =
                    request.plan().connection(consignment.target().connection());
            if (connection instanceof FileConnection files) {
                destinations.add(new FileDestination(consignment, () -> connectors.open(files), execution));
            } else if (connection instanceof HttpConnection http) {
                destinations.add(new HttpDestination(consignment, new HttpEndpoint(http), format, datasets, execution));
            } else {
                throw new Failure(
                        PublishError.NOT_A_DESTINATION,
                        "'%s' is a database, which takes no files; publish to a file or http connection, or use 'load'"
                                .formatted(connection.name()));
            }
        }
        return new Delivery(List.of(), parcels, destinations, execution);
    }

    public void stage() {
        Parallel.map(destinations, SIDE_BY_SIDE, destination -> {
            destination.stage();
            return destination;
        });
    }

    /** A destination that can't stage may still refuse, so those go first, while no file has appeared at the others. */
    public List<PublishedFile> deliver() {
        if (destinations.isEmpty()) {
            return deliveredEarlier;
        }
        destinations.stream().filter(destination -> !destination.stages()).forEach(Destination::deliver);
        execution.commit();
        destinations.stream().filter(Destination::stages).forEach(Destination::deliver);
        return parcels.stream().flatMap(parcel -> published(parcel).stream()).toList();
    }

    @Override
    public void close() {
        destinations.forEach(Destination::close);
    }

    private Optional<PublishedFile> published(Parcel parcel) {
        List<String> locations = destinations.stream()
                .flatMap(destination -> destination.locationOf(parcel).stream())
                .toList();
        if (locations.isEmpty()) {
            return Optional.empty();
        }
        execution.log("Published %s (%s rows, %s bytes) to %s"
                .formatted(parcel.name(), parcel.rows(), parcel.bytes(), String.join(", ", locations)));
        return Optional.of(parcel.publishedAt(locations));
    }
}
