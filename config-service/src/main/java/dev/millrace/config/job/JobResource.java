package dev.millrace.config.job;

import dev.millrace.api.Caller;
import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Needs;
import dev.millrace.api.Page;
import dev.millrace.api.QueryString;
import dev.millrace.api.Role;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestStreamElementType;
import org.jspecify.annotations.Nullable;

/** Lists jobs, and follows one to its end. */
@Path("/api/v1")
@Tag(name = "Jobs")
@Needs(Role.VIEWER)
public class JobResource {
    private static final Duration MAX_WAIT = Duration.ofMinutes(10);
    private static final Duration EVENT_PERIOD = Duration.ofMillis(250);

    private final Jobs jobs;
    private final JobViews views;
    private final JobWatch watch;
    private final CurrentCaller caller;

    JobResource(Jobs jobs, JobViews views, JobWatch watch, CurrentCaller caller) {
        this.jobs = jobs;
        this.views = views;
        this.watch = watch;
        this.caller = caller;
    }

    @GET
    @Path("jobs")
    @Operation(summary = "Lists jobs, newest first")
    public Page<Job> list(
            @RestQuery @Nullable String subscription,
            @RestQuery @Nullable String query,
            @RestQuery @Nullable String state,
            @RestQuery @Nullable Long after,
            @RestQuery @Nullable Integer limit) {
        JobState wanted =
                state == null ? null : QueryString.value("state", state.toUpperCase(Locale.ROOT), JobState.class);
        Page<Job> page = jobs.list(
                new Jobs.Filter(Stream.ofNullable(subscription).toList(), query, wanted), after, Page.size(limit));
        return views.of(page, caller.get());
    }

    @GET
    @Path("jobs/{id}")
    @Blocking
    @Operation(summary = "Reads a job. With wait, as in 30s, the reply is held until the job ends or the time is up")
    public CompletionStage<Job> get(String id, @RestQuery @Nullable String wait) {
        Caller reader = caller.get();
        Duration limit = wait == null
                ? Duration.ZERO
                : Collections.min(List.of(QueryString.value("wait", wait, Duration.class), MAX_WAIT));
        return watch.readOnceEnded(id, limit, () -> view(id, reader));
    }

    @GET
    @Path("jobs/{id}/events")
    @Blocking
    @Produces(MediaType.SERVER_SENT_EVENTS)
    @RestStreamElementType(MediaType.APPLICATION_JSON)
    @Operation(summary = "Sends the job now, and each time that it changes, until it has ended")
    public Multi<Job> events(String id) {
        Caller reader = caller.get();
        Job first = view(id, reader);
        AtomicBoolean over = new AtomicBoolean(first.state().ended());
        // The next item is asked for on the event loop, where the database can't be used.
        Uni<Job> poll =
                Uni.createFrom().item(() -> view(id, reader)).runSubscriptionOn(Infrastructure.getDefaultWorkerPool());
        Multi<Job> later = Multi.createBy()
                .repeating()
                .uni(() -> poll)
                .withDelay(EVENT_PERIOD)
                .until(job -> over.getAndSet(job.state().ended()));
        return Multi.createBy()
                .concatenating()
                .streams(Multi.createFrom().item(first), later)
                .skip()
                .repetitions();
    }

    private Job view(String id, Caller reader) {
        return views.of(jobs.get(id), reader);
    }
}
