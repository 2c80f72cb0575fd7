package dev.millrace.extract.delta;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.Writers;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Overlap;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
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
 * A script, or a session that has numbers in stock, counts as one transaction.
 */
public final class Positions {
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final Duration PAUSE = Duration.ofMillis(20);

    private final Session session;
    private final Clock clock;
    private long patienceNanos = PATIENCE.toNanos();

    record Position(@Nullable String value, Overlap overlap) {}

    public Positions(Session session, Clock clock) {
        this.session = session;
        this.clock = clock;
    }

    Writers writers(Versions versions) {
        CursorColumn cursor = versions.cursor();
        Writers writers = session.dialect().writers(session, cursor.table(), cursor.column());
        return new Writers(writers.sight(), () -> listed(writers, versions), writers.storage());
    }

    Position after(Position last, Versions versions, Writers writers) {
        CursorColumn cursor = versions.cursor();
        Duration lookBack =
                requireNonNullElse(versions.lookBack(), cursor.defaultLookBack(writers.sight() == Writers.Sight.ALL));
        String lastFloor = last.overlap().floor();
        CursorColumn.Newest newest = cursor.newest(session, last.value(), lastFloor, lookBack);
        String raised = newest == null ? null : newest.floor();
        Set<String> open = lastFloor == null ? lasting(writers) : writers.open().get();
        // A length of time can't be subtracted from a number or a text, so there the old floor is held for that long.
        Duration holdFor = cursor.column().kind().isTime() ? Duration.ZERO : lookBack;
        List<Overlap.Hold> holds = kept(last.overlap(), open, writers.sight() == Writers.Sight.COPY, raised != null);
        Set<String> unheld = new TreeSet<>(open);
        holds.forEach(hold -> hold.transactions().forEach(unheld::remove));
        if (!unheld.isEmpty() || !holdFor.isZero()) {
            holds.add(new Overlap.Hold(
                    lastFloor, List.copyOf(unheld), clock.instant().plus(holdFor), false));
        }
        return new Position(
                newest == null ? last.value() : newest.value(),
                new Overlap(raised == null ? lastFloor : raised, holds, versions.columns()));
    }

    /**
     * A copy shows a late row only when it next catches up. So there a hold that is over lapses, and goes when a later job
     * finds that the copy has moved on. Lapsed holds go together, so the oldest stands for all.
     */
    private List<Overlap.Hold> kept(Overlap last, Set<String> open, boolean copy, boolean movedOn) {
        List<Overlap.Hold> holds = new ArrayList<>();
        for (Overlap.Hold hold : last.holds()) {
            List<String> stillOpen = hold.transactions().stream()
                    .filter(name -> open.contains(name) || open.contains(Writers.UNNAMED))
                    .toList();
            if (!stillOpen.isEmpty() || hold.until().isAfter(clock.instant())) {
                holds.add(new Overlap.Hold(hold.floor(), stillOpen, hold.until(), false));
            } else if (copy && !(hold.lapsed() && movedOn) && holds.stream().noneMatch(Overlap.Hold::lapsed)) {
                holds.add(new Overlap.Hold(hold.floor(), List.of(), hold.until(), true));
            }
        }
        return holds;
    }

    /** With no earlier floor, an open transaction makes the whole table the overlap, so it is worth a short wait. */
    private Set<String> lasting(Writers writers) {
        Set<String> open = new HashSet<>(writers.open().get());
        while (!open.isEmpty() && patienceNanos > 0) {
            long start = System.nanoTime();
            LockSupport.parkNanos(PAUSE.toNanos());
            Set<String> now = writers.open().get();
            if (!now.contains(Writers.UNNAMED)) {
                open.retainAll(now);
            }
            patienceNanos -= System.nanoTime() - start;
        }
        return open;
    }

    /** A login that may not list them can do without where a look-back stands in. */
    private static Set<String> listed(Writers writers, Versions versions) {
        try {
            return writers.open().get();
        } catch (Failure failure) {
            if (failure.code() != SourceError.SOURCE_ACCESS_DENIED) {
                throw failure;
            }
            if (versions.lookBack() != null || writers.sight() != Writers.Sight.ALL) {
                return Set.of();
            }
            throw new Failure(
                    failure.code(),
                    failure.getMessage()
                            + ". A delta reads pg_locks and pg_stat_activity to see open transactions; to do without them, set 'delta.lookBack' to the longest time that a write can take",
                    failure);
        }
    }
}
