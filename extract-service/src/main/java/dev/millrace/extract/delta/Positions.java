package dev.millrace.extract.delta;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.extract.database.Dialect;
import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Overlap;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Works out, before the snapshot is taken, where the next job must start.
 *
 * <p>It reads the highest cursor value first and lists the open transactions second. A row that the snapshot misses is
 * therefore written either by a later transaction, and has at least that value, or by a listed one. That one began after
 * the last job's listing or is held already, so the last job's floor, or an earlier one, is kept while it stays open.
 */
public final class Positions {
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final Duration PAUSE = Duration.ofMillis(20);

    private final Session session;
    private final Clock clock;
    private long pausesLeft = PATIENCE.dividedBy(PAUSE);

    record Position(@Nullable String value, Overlap overlap) {}

    public Positions(Session session, Clock clock) {
        this.session = session;
        this.clock = clock;
    }

    Position after(Position last, CursorColumn cursor, @Nullable Duration givenLookBack, List<Column> columns) {
        boolean seesWriters = seesWriters(cursor.table(), givenLookBack);
        Duration lookBack = requireNonNullElse(givenLookBack, cursor.defaultLookBack(seesWriters));
        String lastFloor = last.overlap().floor();
        CursorColumn.Newest newest = cursor.newest(session, last.value(), lastFloor, lookBack);
        Set<String> open = seesWriters ? openTransactions(lastFloor == null) : Set.of();
        // A length of time can't be subtracted from a number or a text, so there the old floor is held for that long.
        Duration holdFor = cursor.column().kind().isTime() ? Duration.ZERO : lookBack;
        List<Overlap.Hold> holds = holds(last.overlap(), open, holdFor);
        if (newest == null) {
            return new Position(last.value(), new Overlap(lastFloor, holds, columns));
        }
        return new Position(
                newest.value(), new Overlap(newest.floor() == null ? lastFloor : newest.floor(), holds, columns));
    }

    private List<Overlap.Hold> holds(Overlap last, Set<String> open, Duration holdFor) {
        Instant now = clock.instant();
        List<Overlap.Hold> holds = new ArrayList<>();
        Set<String> unheld = new TreeSet<>(open);
        for (Overlap.Hold hold : last.holds()) {
            boolean mayBeRenamed = open.contains(Dialect.UNNAMED_TRANSACTION)
                    && !hold.transactions().isEmpty();
            if (mayBeRenamed || hold.until().isAfter(now) || !Collections.disjoint(hold.transactions(), open)) {
                holds.add(hold);
                hold.transactions().forEach(unheld::remove);
            }
        }
        if (!unheld.isEmpty() || !holdFor.isZero()) {
            holds.add(new Overlap.Hold(last.floor(), List.copyOf(unheld), now.plus(holdFor)));
        }
        return holds;
    }

    private boolean seesWriters(SourceTable table, @Nullable Duration givenLookBack) {
        try {
            return table.form() != SourceTable.Form.OPAQUE
                    && session.dialect().openTransactions(session).isPresent();
        } catch (Failure failure) {
            if (failure.code() != SourceError.SOURCE_ACCESS_DENIED) {
                throw failure;
            }
            if (givenLookBack != null) {
                return false;
            }
            throw new Failure(
                    failure.code(),
                    failure.getMessage()
                            + ". A delta reads pg_locks and pg_stat_activity to see open transactions; to do without them, set 'delta.lookBack' to the longest time that a write can take",
                    failure);
        }
    }

    /** With no earlier floor, an open transaction makes the whole table the overlap, so it is worth a short wait. */
    private Set<String> openTransactions(boolean wait) {
        Set<String> open = new HashSet<>(listed());
        for (; wait && !open.isEmpty() && pausesLeft > 0; pausesLeft--) {
            LockSupport.parkNanos(PAUSE.toNanos());
            Set<String> now = listed();
            if (!now.contains(Dialect.UNNAMED_TRANSACTION)) {
                open.retainAll(now);
            }
        }
        return open;
    }

    private Set<String> listed() {
        return session.dialect().openTransactions(session).orElse(Set.of());
    }
}
