package dev.millrace.config.job;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.api.Caller;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Plans;
import dev.millrace.model.connection.StoreConnection;
import dev.millrace.model.extract.SourceFormat;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.job.JobError;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Mode;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Results;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.store.ObjectStore;
import jakarta.inject.Singleton;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs the jobs that a request waits for: previews, connection tests and uploads. They are not listed or announced. */
@Singleton
public final class Errands {
    /** The store's folder for the files of uploads under way. It lies outside {@code jobs}, as a file is there before its job. */
    static final String UPLOADS = "uploads";

    private static final Logger LOG = Logger.getLogger(Errands.class);

    /** Each holds one of the threads that also serve the API and the workers' events. */
    private static final int MAX_AWAITED = 100;

    private final Semaphore awaited = new Semaphore(MAX_AWAITED);
    private final JobBoard board;
    private final Jobs jobs;
    private final JobWatch watch;
    private final ObjectStore store;

    /** The code of a worker's failure. The request that asked is the one to change, unless Millrace itself broke. */
    private record Relayed(String name) implements ErrorCode {
        @Override
        public Fault fault() {
            return Arrays.stream(CommonError.values())
                    .filter(code -> code.name().equals(name))
                    .map(CommonError::fault)
                    .findFirst()
                    .orElse(Fault.USER);
        }
    }

    Errands(JobBoard board, Jobs jobs, JobWatch watch, ObjectStore store) {
        this.board = board;
        this.jobs = jobs;
        this.watch = watch;
        this.store = store;
    }

    /** Gives the results, or throws the job's failure. */
    public Results run(Plan plan, Caller caller) {
        return run(JobBoard.newId(), plan, caller);
    }

    /** Replaces a lookup or custom table with a CSV file, under the same locks and fence as a subscription would. */
    public Results upload(
            String table, @Nullable String description, SourceFormat format, InputStream csv, Caller caller) {
        String id = JobBoard.newId();
        String folder = UPLOADS + "/" + id;
        StoreConnection body = new StoreConnection("upload", folder + "/");
        ObjectNode tree =
                JsonNodeFactory.instance.objectNode().put("name", table).put("description", description);
        tree.putArray("extract")
                .addObject()
                .put("file", table + ".csv")
                .put("connection", body.name())
                .put("as", "upload")
                .set("format", Json.PUBLIC.tree(format));
        Plan plan = Plans.of(Definitions.BUILT_IN.with(List.of(body)), Json.PUBLIC.bind(tree, Subscription.class))
                .upload(table)
                .plan();
        try {
            store.write(body.prefix() + table + ".csv", csv::transferTo);
            return run(id, plan, caller);
        } finally {
            discard(folder);
        }
    }

    private void discard(String folder) {
        try {
            store.deleteFolder(folder);
        } catch (Failure e) {
            LOG.warnf("An uploaded file is left for the janitor: %s", e.getMessage());
        }
    }

    private Results run(String id, Plan plan, Caller caller) {
        if (!awaited.tryAcquire()) {
            throw new Failure(
                    CommonError.UNAVAILABLE,
                    "%d previews, tests, editor queries and uploads are under way, which is all that one config-service takes; try again shortly"
                            .formatted(MAX_AWAITED));
        }
        // The job ends of itself at its time limit, also if this replica dies.
        CompletableFuture<Boolean> ended = watch.await(id, TimeLimits.of(plan).plus(TimeLimits.GRACE.multipliedBy(2)));
        try {
            board.start(id, plan, Mode.FULL, caller, null);
            if (!ended.join()) {
                board.cancel(id, caller);
                throw new Failure(
                        CommonError.UNAVAILABLE,
                        "The work was cancelled, as config-service is stopping or could not follow it; try again");
            }
        } finally {
            awaited.release();
            ended.complete(false);
        }
        OpenJob job = jobs.find(id).orElseThrow();
        JobError error = job.life.error;
        if (error != null) {
            throw new Failure(new Relayed(error.code()), String.valueOf(error.message()));
        }
        if (job.life.state != JobState.SUCCEEDED) {
            throw new Failure(CommonError.STOPPED, "The work was cancelled");
        }
        return job.results();
    }
}
