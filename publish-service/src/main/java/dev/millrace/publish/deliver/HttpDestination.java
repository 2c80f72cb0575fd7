package dev.millrace.publish.deliver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.connectors.http.HttpEndpoint;
import dev.millrace.connectors.http.Pause;
import dev.millrace.connectors.http.Throttled;
import dev.millrace.formats.BatchFormat;
import dev.millrace.formats.FileFormat;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.publish.Target;
import dev.millrace.model.stage.Execution;
import dev.millrace.store.Datasets;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.RowReader;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends each file as the body of a request, or its rows in batches. A request has the same Idempotency-Key on every attempt. */
final class HttpDestination implements Destination {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final Duration LAST_PAUSE = Duration.ofSeconds(32);

    private final Consignment consignment;
    private final Target target;
    private final HttpEndpoint endpoint;
    private final FileFormat format;
    private final Datasets datasets;
    private final Execution execution;
    private final Path body;
    private final Map<Parcel, Receipt> receipts = new LinkedHashMap<>();
    private long requests;

    HttpDestination(
            Consignment consignment,
            Receipts all,
            HttpEndpoint endpoint,
            FileFormat format,
            Datasets datasets,
            Execution execution) {
        this.consignment = consignment;
        this.target = consignment.target();
        this.endpoint = endpoint;
        this.format = format;
        this.datasets = datasets;
        this.execution = execution;
        body = execution.scratch().resolve("body-" + consignment.index());
        for (Parcel parcel : consignment.parcels()) {
            String location = target.connection() + ":"
                    + path(consignment.parametersFor(parcel).masked());
            receipts.put(parcel, all.of(parcel, consignment.index(), location));
        }
    }

    @Override
    public Turn turn() {
        return Turn.REQUESTS;
    }

    /** A bad path or header, or a damaged part, which hashing finds, shows now rather than after some requests. */
    @Override
    public void stage() {
        for (Parcel parcel : consignment.parcels()) {
            endpoint.check(path(consignment.parametersFor(parcel)), headers(parcel, 0));
            parcel.sha256();
        }
    }

    @Override
    public void deliver() {
        try (Execution.Registration abort = execution.onCancel(endpoint)) {
            for (Map.Entry<Parcel, Receipt> each : receipts.entrySet()) {
                if (!each.getValue().isDelivered()) {
                    sendRest(each.getKey(), each.getValue());
                }
            }
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }

    @Override
    public void close() {
        endpoint.close();
    }

    private void sendRest(Parcel parcel, Receipt receipt) throws IOException {
        Integer batchRows = target.batchRows();
        if (batchRows == null) {
            send(parcel, receipt, 1, parcel::writeTo);
            receipt.taken(parcel.rows(), true);
            return;
        }
        Dataset dataset = parcel.contents().get(0);
        long batches = Math.max(1, (dataset.rows() + batchRows - 1) / batchRows);
        long taken = receipt.report().rows();
        try (RowReader reader = datasets.rows(dataset)) {
            Iterator<@Nullable String[]> rows = reader.iterator();
            for (long row = 0; row < taken; row++) {
                rows.next();
            }
            for (long batch = taken / batchRows + 1; batch <= batches; batch++) {
                execution.progress("Sending %s to %s: batch %s of %s"
                        .formatted(parcel.name(), target.connection(), batch, batches));
                long size = Math.min(batchRows, dataset.rows() - taken);
                Iterator<@Nullable String[]> some =
                        Stream.generate(rows::next).limit(size).iterator();
                send(
                        parcel,
                        receipt,
                        batch,
                        out -> ((BatchFormat) format).writeBatch(parcel.label(), dataset.columns(), some, out));
                taken += size;
                receipt.taken(taken, batch == batches);
            }
        }
    }

    /**
     * The body waits in a file, since many APIs want its length first. Once a request has been taken, an outage is
     * waited out here for about a minute, so that hiccups in a long delivery don't use up the job's attempts.
     */
    private void send(Parcel parcel, Receipt receipt, long batch, ObjectStore.Content content) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(body))) {
            content.writeTo(out);
        }
        for (Duration pause = FIRST_PAUSE; ; pause = pause.multipliedBy(2)) {
            execution.checkActive();
            try {
                Throttled.waitingOut(execution, () -> request(parcel, receipt, batch));
                requests++;
                return;
            } catch (Failure e) {
                execution.checkActive();
                String message = "Sending %s%s failed. %s"
                        .formatted(
                                parcel.name(),
                                target.batchRows() == null ? "" : ", batch " + batch + ",",
                                e.getMessage());
                if (requests == 0 || e.code().fault() != Fault.OUTSIDE || pause.compareTo(LAST_PAUSE) > 0) {
                    throw new Failure(e.code(), message, e);
                }
                execution.log(message + ". Trying again");
                Pause.take(pause, execution);
            }
        }
    }

    private int request(Parcel parcel, Receipt receipt, long batch) {
        receipt.sending(parcel.sha256());
        try {
            return endpoint.send(
                    requireNonNullElse(target.method(), Target.Method.POST).name(),
                    path(consignment.parametersFor(parcel)),
                    headers(parcel, batch),
                    parcel.mediaType(),
                    body);
        } catch (Failure e) {
            if (HttpEndpoint.mayHaveArrived(e)) {
                receipt.unanswered();
            } else {
                receipt.notTaken();
            }
            throw e;
        }
    }

    private String path(Parameters parameters) {
        return parameters.fill(requireNonNullElse(target.path(), ""), HttpEndpoint::escape);
    }

    private Map<String, String> headers(Parcel parcel, long batch) {
        String request = String.join(
                "/",
                consignment.request().job().id(),
                Integer.toString(consignment.index()),
                parcel.name(),
                Long.toString(batch));
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put("Content-Disposition", "attachment; filename=\"%s\"".formatted(HttpEndpoint.escape(parcel.name())));
        target.headers()
                .forEach((name, value) ->
                        headers.put(name, consignment.parametersFor(parcel).fill(value, UnaryOperator.identity())));
        headers.put(
                "Idempotency-Key",
                UUID.nameUUIDFromBytes(request.getBytes(UTF_8)).toString());
        return headers;
    }
}
