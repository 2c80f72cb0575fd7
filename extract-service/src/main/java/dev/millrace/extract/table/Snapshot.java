package dev.millrace.extract.table;

import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Parallel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;

/** Reads tables as they were at one moment, on several sessions if that pays and the source allows it. */
final class Snapshot {
    /** Less than this is read before another session has joined. */
    static final long BYTES_PER_READER = 4 << 20;

    private final Session first;
    private final Collection<SourceTable> tables;
    private final Execution execution;
    private final Set<Session> sessions = ConcurrentHashMap.newKeySet();
    private final Queue<Read> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicReference<Failure> firstFailure = new AtomicReference<>();

    Snapshot(Session first, Collection<SourceTable> tables, Execution execution) {
        this.first = first;
        this.tables = tables;
        this.execution = execution;
        sessions.add(first);
        first.dialect().beginSnapshot(first, tables);
    }

    void read(List<Read> reads, int maxReaders) {
        reads.stream().sorted(Comparator.comparingLong(Read::bytes).reversed()).forEach(waiting::add);
        long bytes = reads.stream().mapToLong(Read::bytes).sum();
        int readers = (int) Math.min(Math.min(maxReaders, reads.size()), bytes / BYTES_PER_READER);
        List<Runnable> lanes = new ArrayList<>(List.of(this::lead));
        if (readers > 1) {
            first.dialect()
                    .shareSnapshot(first, tables)
                    .ifPresent(join -> lanes.addAll(Collections.nCopies(readers - 1, () -> help(join))));
        }
        Parallel.map(lanes, lanes.size(), lane -> {
            lane.run();
            return lane;
        });
        Failure failure = firstFailure.get();
        if (failure != null) {
            throw failure;
        }
    }

    /** Behind a pooler, the others may be waiting for the server session that this transaction holds. */
    private void lead() {
        drain(first);
        first.end();
    }

    /** The first session can do all the work, so one that can't join is no failure. */
    private void help(String join) {
        try (Session helper = first.source().open(execution)) {
            sessions.add(helper);
            try {
                helper.begin(join);
            } catch (Failure failure) {
                // With nothing left to read, the snapshot may have ended.
                if (!waiting.isEmpty()) {
                    throw failure;
                }
            }
            drain(helper);
        } catch (Failure failure) {
            execution.log("Reading with one session fewer. " + failure.getMessage());
        }
    }

    private void drain(Session session) {
        try {
            for (Read read = waiting.poll(); read != null; read = waiting.poll()) {
                read.run(session);
            }
        } catch (RuntimeException e) {
            if (firstFailure.compareAndSet(null, Failure.of(e))) {
                waiting.clear();
                sessions.forEach(Session::abandon);
            }
        }
    }
}
