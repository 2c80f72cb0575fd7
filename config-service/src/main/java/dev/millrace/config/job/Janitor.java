package dev.millrace.config.job;

import static java.util.stream.Collectors.toSet;

import dev.millrace.config.Control;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.stream.Bookmarks;
import dev.millrace.config.stream.Streams;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.job.JobState;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.PublishedFile;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.Results;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.reporting.Reporting;
import dev.millrace.service.Bus;
import dev.millrace.store.ObjectStore;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Deletes the data, table versions and reports that nothing needs any more. Nothing else in Millrace deletes a job's data. */
@Singleton
public final class Janitor {
    private static final Duration KEEP_ERRANDS = Duration.ofMinutes(5);
    private static final int BATCH = 2000;
    private static final Logger LOG = Logger.getLogger(Janitor.class);

    private final Jobs jobs;
    private final Bookmarks bookmarks;
    private final Streams streams;
    private final DefinitionStore definitions;
    private final ObjectStore store;
    private final Reporting reporting;
    private final Bus bus;
    private final JobSettings settings;
    private final Clock clock;

    record Kept(String id, String subscription, String purpose, String state, Instant finishedAt) {}

    /** What unfinished and retryable jobs, cursors and baselines refer to. A leader is a job whose end started such a job. */
    private record InUse(Set<String> jobs, Set<String> leaders, Set<Long> tableVersions) {}

    Janitor(
            Jobs jobs,
            Bookmarks bookmarks,
            Streams streams,
            DefinitionStore definitions,
            ObjectStore store,
            Reporting reporting,
            Bus bus,
            JobSettings settings,
            Clock clock) {
        this.jobs = jobs;
        this.bookmarks = bookmarks;
        this.streams = streams;
        this.definitions = definitions;
        this.store = store;
        this.reporting = reporting;
        this.bus = bus;
        this.settings = settings;
        this.clock = clock;
    }

    /** Data is marked as gone under the lock that admission takes, and only then deleted. */
    @Scheduled(
            skipExecutionIf = Scheduled.ApplicationNotRunning.class,
            every = "${millrace.janitor-period:60s}",
            delayed = "${millrace.janitor-period:60s}",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void sweep() {
        Instant now = clock.instant();
        List<Kept> finished = Control.call(
                () -> Control.select(
                        Kept.class,
                        "SELECT id, subscription, purpose, state, finished_at FROM job WHERE data IN ('WHOLE', 'TRIMMED') AND finished_at IS NOT NULL"));
        InUse inUse = Control.call(() -> {
            Control.lock(Control.Lock.JOBS);
            InUse used = inUse(now);
            expire(finished, used, now);
            return used;
        });
        reporting.catalog().dropUnused(inUse.tableVersions());
        deleteExpired();
        trimSucceeded();
        Instant yesterday = now.minus(Duration.ofDays(1));
        bus.deleteStoredBefore(yesterday);
        deleteUploadsBefore(yesterday);
        deleteRecordsBefore(now.minus(settings.keepReports()));
    }

    private void deleteExpired() {
        for (String id : Control.call(() -> Control.select(
                String.class, "SELECT id FROM job WHERE data = 'EXPIRED' AND finished_at IS NOT NULL"))) {
            clean(id, () -> {
                store.deleteFolder("jobs/" + id);
                mark(id, JobRow.Data.EXPIRED, JobRow.Data.GONE);
            });
        }
    }

    private void trimSucceeded() {
        jobs.where(
                        "data = ?1 AND state = ?2 AND purpose = ?3 ORDER BY number LIMIT " + BATCH,
                        JobRow.Data.WHOLE,
                        JobState.SUCCEEDED,
                        Purpose.RUN)
                .forEach(job -> clean(job.id(), () -> trim(job)));
    }

    /** Errands that only asked a question, and workers that have gone, are forgotten sooner. */
    private static void deleteRecordsBefore(Instant old) {
        Control.run(() -> {
            Control.sql(
                            "DELETE FROM job WHERE data = 'GONE' AND finished_at IS NOT NULL AND (purpose IN ('PREVIEW', 'TEST_CONNECTION', 'LIST_TABLES') OR finished_at < ?1)",
                            old)
                    .executeUpdate();
            Control.sql("DELETE FROM skipped_slot WHERE slot < ?1", old).executeUpdate();
            Control.sql("DELETE FROM worker WHERE heard_at < now() - interval '1 hour'")
                    .executeUpdate();
        });
    }

    /** A request deletes its own upload, unless its replica dies first. */
    private void deleteUploadsBefore(Instant limit) {
        store.walk(Errands.UPLOADS).stream()
                .filter(upload -> upload.modified().isBefore(limit))
                .map(ObjectStore.Entry::key)
                .forEach(key -> store.deleteFolder(key.substring(0, key.lastIndexOf('/'))));
    }

    private InUse inUse(Instant now) {
        InUse used = new InUse(new HashSet<>(), new HashSet<>(), new HashSet<>());
        List<Dataset> datasets = new ArrayList<>(bookmarks.allDatasets());
        for (OpenJob job : jobs.where(
                "state IN ?1 OR (state IN ?2 AND NOT superseded AND finishedAt > ?3)",
                List.of(JobState.QUEUED, JobState.RUNNING),
                List.of(JobState.FAILED, JobState.CANCELLED),
                now.minus(settings.keepFailed()))) {
            Bindings bindings = job.bindings();
            if (job.row.purpose == Purpose.RUN || !job.life.state.ended()) {
                used.jobs().add(job.id());
                Optional.ofNullable(job.life.context().trigger().jobId()).ifPresent(used.leaders()::add);
                bindings.tables()
                        .values()
                        .forEach(version -> used.tableVersions().add(version.id()));
                bindings.cursors().values().forEach(cursor -> datasets.addAll(cursor.datasets()));
                datasets.addAll(bindings.baselines().values());
                bindings.streams().forEach(input -> input.streams().forEach(stream -> datasets.add(stream.dataset())));
            }
        }
        datasets.stream()
                .flatMap(dataset -> dataset.parts().stream())
                .forEach(part -> used.jobs().add(jobOf(part)));
        return used;
    }

    /** The job that wrote it. */
    static String jobOf(Part part) {
        return part.key().split("/")[1];
    }

    private void expire(List<Kept> finished, InUse inUse, Instant now) {
        Definitions saved = definitions.current();
        Set<String> pinned = streams.pinnedJobs(saved);
        pinned.addAll(inUse.leaders());
        for (Kept job : finished) {
            Duration keep =
                    job.purpose().equals(Purpose.RUN.name()) && job.state().equals(JobState.SUCCEEDED.name())
                            ? saved.find(Subscription.class, job.subscription())
                                    .map(Subscription::keepStreams)
                                    .orElse(Duration.ZERO)
                            : KEEP_ERRANDS;
            if (job.finishedAt().plus(keep).isBefore(now) && !pinned.contains(job.id())) {
                streams.expire(job.id());
                if (!inUse.jobs().contains(job.id())) {
                    Control.sql(
                                    "UPDATE job SET data = 'EXPIRED' WHERE id = ?1 AND finished_at = ?2",
                                    job.id(),
                                    job.finishedAt())
                            .executeUpdate();
                }
            }
        }
    }

    /**
     * Deletes a successful job's intermediate datasets, and what its dead attempts left. Its streams stay even if they
     * have expired, since another job may be bound to them.
     */
    private void trim(OpenJob job) {
        Results results = job.results();
        Stream<Dataset> kept = Stream.concat(
                Streams.streamsOf(job.frozenPlan(), results).values().stream(), Bookmarks.datasetsLeftBy(results));
        Set<String> keys = Stream.concat(
                        kept.map(Dataset::parts), results.files().stream().map(PublishedFile::parts))
                .flatMap(List::stream)
                .map(Part::key)
                .collect(toSet());
        store.walk("jobs/" + job.id()).stream()
                .map(ObjectStore.Entry::key)
                .filter(key -> !keys.contains(key))
                .forEach(store::delete);
        mark(job.id(), JobRow.Data.WHOLE, JobRow.Data.TRIMMED);
    }

    /** A job whose data can't be deleted holds up no other. An outage ends the sweep. */
    private static void clean(String id, Runnable deletion) {
        try {
            deletion.run();
        } catch (RuntimeException e) {
            if (Control.isOutage(e)) {
                throw e;
            }
            LOG.warnf("The data of job %s stays until the next sweep: %s", id, e);
        }
    }

    private static void mark(String id, JobRow.Data from, JobRow.Data to) {
        Control.run(() -> JobRow.update("data = ?1 WHERE id = ?2 AND data = ?3", to, id, from));
    }
}
