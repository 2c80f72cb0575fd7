package dev.millrace.reporting.sandbox;

import dev.millrace.reporting.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Executor;

/** Asks the server how much memory a slot's login holds, through the function of {@code db/superuser/memory-gauge.sql}. */
final class MemoryGauge {
    private static final System.Logger LOG = System.getLogger(MemoryGauge.class.getName());

    private final Slot slot;
    private final Poll<Long> poll;

    MemoryGauge(Slot slot, Executor background) {
        this.slot = slot;
        poll = new Poll<>(0L, background);
    }

    /** Whether the function is there and sees the login, which must be connected. Logs what to do if not. */
    static boolean works(Connection owner, String role) {
        boolean works = read(owner, role) > 0;
        if (!works) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Queries on postgres have no memory limit. As a superuser, run memory-gauge.sql in the reporting database; see docs/engines.md");
        }
        return works;
    }

    /** 0 while the server has not answered. */
    long latest() {
        return slot.showsMemory() ? poll.latest(() -> read(slot.owner(), slot.role())) : 0;
    }

    private static long read(Connection owner, String role) {
        try {
            return Jdbc.query(owner, "SELECT sandbox_gauge.memory_of(?::name)", row -> row.getLong(1), role)
                    .get(0);
        } catch (SQLException e) {
            // Also when a parallel worker ends just as it is looked at.
            LOG.log(System.Logger.Level.DEBUG, "The memory of " + role + " could not be read", e);
            return 0;
        }
    }
}
