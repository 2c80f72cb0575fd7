package dev.millrace.publish.deliver;

import dev.millrace.model.stage.Execution;
import dev.millrace.store.ObjectStore;

/** A drop box that may allow nothing but uploads. Files are written under their final names, the manifest last. */
final class DirectDestination implements Destination {
    private final Shipment shipment;
    private final TargetStore store;
    private final Execution execution;

    DirectDestination(Shipment shipment, TargetStore store, Execution execution) {
        this.execution = execution;
        this.shipment = shipment;
        this.store = store;
    }

    @Override
    public Turn turn() {
        return Turn.UPLOADS;
    }

    @Override
    public void stage() {
        if (!shipment.due().isEmpty()) {
            store.use(shipment::survey);
        }
    }

    /** Hashing also finds a damaged part now, rather than when half of it is there. */
    @Override
    public void announce() {
        shipment.due().forEach(Shipment.Item::announce);
    }

    @Override
    public void deliver() {
        if (!shipment.due().isEmpty()) {
            store.use(files -> {
                shipment.requireStillFree(files);
                store.attempt(() -> shipment.withdrawManifest(files));
                shipment.due().forEach(item -> upload(files, item));
            });
        }
    }

    @Override
    public void close() {
        store.close();
        shipment.due().forEach(item -> item.receipt().notTaken());
    }

    private void upload(ObjectStore files, Shipment.Item item) {
        execution.checkActive();
        files.write(item.path(), out -> {
            item.receipt().unanswered();
            item.content().writeTo(out);
        });
        item.receipt().taken(item.rows(), true);
    }
}
