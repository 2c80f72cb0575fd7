package dev.millrace.publish.deliver;

import dev.millrace.connectors.Connectors;
import dev.millrace.connectors.http.HttpEndpoint;
import dev.millrace.formats.FileFormat;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.DeliveryReport;
import dev.millrace.model.publish.Publish;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Parallel;
import dev.millrace.model.stage.PublishedFile;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.publish.PublishError;
import dev.millrace.store.Datasets;
import java.util.ArrayList;
import java.util.List;

/** One attempt at getting a job's files to all its destinations. Closing it removes what is staged and was not delivered. */
public final class Delivery implements AutoCloseable {
    private static final int SIDE_BY_SIDE = 4;

    private final Receipts receipts;
    private final List<Destination> destinations;
    private final Execution execution;

    private Delivery(Receipts receipts, List<Destination> destinations, Execution execution) {
        this.receipts = receipts;
        this.destinations = destinations;
        this.execution = execution;
    }

    /** Writes the files, unless an earlier attempt got as far as delivering them all. It reaches no destination yet. */
    public static Delivery of(StageRequest request, Execution execution, Datasets datasets, Connectors connectors) {
        Publish publish = request.plan().subscription().publish();
        if (publish == null || isComplete(request.results())) {
            return new Delivery(new Receipts(request.results(), List.of(), execution), List.of(), execution);
        }
        FileFormat format = (FileFormat) publish.format();
        List<Parcel> parcels = new Packer(request, publish, format, datasets, execution).pack();
        Receipts receipts = new Receipts(request.results(), parcels, execution);
        List<Destination> destinations = new ArrayList<>();
        for (int index = 0; index < publish.to().size(); index++) {
            Consignment consignment =
                    Consignment.of(request, index, publish.to().get(index), parcels, execution);
            Connection connection =
                    request.plan().connection(consignment.target().connection());
            if (connection instanceof FileConnection files) {
                TargetStore store = new TargetStore(files, connectors, execution);
                Shipment shipment = new Shipment(consignment, receipts, store, execution);
                destinations.add(
                        consignment.target().writesDirectly()
                                ? new DirectDestination(shipment, store, execution)
                                : new StagedDestination(
                                        shipment,
                                        store,
                                        new Leftovers(consignment, store, datasets.store(), execution),
                                        execution));
            } else if (connection instanceof HttpConnection http) {
                destinations.add(new HttpDestination(
                        consignment, receipts, new HttpEndpoint(http), format, datasets, execution));
            } else {
                throw new Failure(
                        PublishError.NOT_A_DESTINATION,
                        "'%s' is a database, which takes no files; publish to a file or http connection, or use 'load'"
                                .formatted(connection.name()));
            }
        }
        receipts.checkpoint();
        return new Delivery(receipts, destinations, execution);
    }

    public void stage() {
        Parallel.map(destinations, SIDE_BY_SIDE, destination -> {
            destination.stage();
            return destination;
        });
    }

    public Results deliver() {
        if (destinations.isEmpty()) {
            return receipts.results();
        }
        deliver(Destination.Turn.REQUESTS);
        destinations.forEach(Destination::announce);
        execution.commit();
        deliver(Destination.Turn.UPLOADS);
        deliver(Destination.Turn.RENAMES);
        Results results = receipts.results();
        results.files().stream()
                .map(PublishedFile::report)
                .forEach(file -> execution.log("Published %s (%s rows, %s bytes) to %s"
                        .formatted(file.name(), file.rows(), file.bytes(), String.join(", ", file.locations()))));
        return results;
    }

    @Override
    public void close() {
        destinations.forEach(Destination::close);
    }

    private void deliver(Destination.Turn turn) {
        destinations.stream().filter(destination -> destination.turn() == turn).forEach(Destination::deliver);
    }

    private static boolean isComplete(Results results) {
        return !results.files().isEmpty()
                && results.deliveries().stream().allMatch(each -> each.state() == DeliveryReport.State.DELIVERED);
    }
}
