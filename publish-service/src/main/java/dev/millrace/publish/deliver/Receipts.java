package dev.millrace.publish.deliver;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.job.DeliveryReport;
import dev.millrace.model.stage.Delivered;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.PublishedFile;
import dev.millrace.model.stage.Results;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What all of a job's destinations have taken. Each change is a checkpoint, so that a later attempt sends only the rest. */
final class Receipts {
    private final Results earlier;
    private final Execution execution;
    private final List<Receipt> all = new ArrayList<>();
    private final Map<Parcel, List<Receipt>> byParcel = new LinkedHashMap<>();

    Receipts(Results earlier, List<Parcel> parcels, Execution execution) {
        this.earlier = earlier;
        this.execution = execution;
        parcels.forEach(parcel -> byParcel.put(parcel, new ArrayList<>()));
    }

    Receipt of(Parcel parcel, int destination, String location) {
        Receipt receipt = of(parcel.name(), destination, location);
        requireNonNull(byParcel.get(parcel)).add(receipt);
        return receipt;
    }

    /** Goes on from where an earlier attempt left this file. */
    Receipt of(String file, int destination, String location) {
        DeliveryReport report = earlier.deliveries().stream()
                .filter(each -> each.destination() == destination
                        && each.file().equals(file)
                        && each.location().equals(location))
                .findFirst()
                .orElse(new DeliveryReport(destination, file, location, DeliveryReport.State.PENDING, 0, null));
        Receipt receipt = new Receipt(report, this::checkpoint);
        all.add(receipt);
        return receipt;
    }

    void checkpoint() {
        execution.checkpoint(results());
    }

    Results results() {
        if (all.isEmpty()) {
            return earlier;
        }
        List<PublishedFile> files = new ArrayList<>();
        byParcel.forEach((parcel, receipts) -> {
            List<String> locations = receipts.stream()
                    .filter(Receipt::isDelivered)
                    .map(receipt -> receipt.report().location())
                    .toList();
            if (!locations.isEmpty()) {
                files.add(parcel.publishedAt(locations));
            }
        });
        return earlier.with(
                new Delivered(files, all.stream().map(Receipt::report).toList()));
    }
}
