package dev.millrace.reporting.sandbox;

import dev.millrace.reporting.Jdbc;
import java.sql.SQLException;
import java.util.concurrent.Executor;

/** Asks the server whether a slot's login is filling its disk, through a function of {@code db/superuser/memory-gauge.sql}. */
final class DiskGauge {
    private static final System.Logger LOG = System.getLogger(DiskGauge.class.getName());

    private final Slot slot;
    private final Poll<Boolean> poll;
    private volatile boolean missing;

    DiskGauge(Slot slot, Executor background) {
        this.slot = slot;
        poll = new Poll<>(false, background);
        missing = !slot.showsMemory();
    }

    boolean fillsDisk(long reserve) {
        return !missing && poll.latest(() -> read(reserve));
    }

    private boolean read(long reserve) {
        try {
            return Jdbc.query(
                            slot.owner(),
                            "SELECT sandbox_gauge.fills_disk(?::name, ?)",
                            row -> row.getBoolean(1),
                            slot.role(),
                            reserve)
                    .get(0);
        } catch (SQLException e) {
            missing = "42883".equals(e.getSQLState());
            if (missing) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        "Queries on postgres can fill the server's disk. As a superuser, run memory-gauge.sql again in the reporting database; see docs/engines.md");
            }
            return false;
        }
    }
}
