package dev.millrace.config.console.job;

import dev.millrace.api.Needs;
import dev.millrace.api.Page;
import dev.millrace.api.Role;
import dev.millrace.config.Control;
import dev.millrace.config.console.list.Preferences;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.job.Jobs;
import dev.millrace.config.key.LostSecrets;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.subscription.Subscription;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Path("/")
@Needs(Role.VIEWER)
@Produces(MediaType.TEXT_HTML)
public class OverviewPage {
    private static final int CHARTED_JOBS = 40;
    private static final int LISTED = 6;

    private final Jobs jobs;
    private final DefinitionStore definitions;
    private final Preferences preferences;
    private final LostSecrets lostSecrets;

    /** @param height a percentage of the longest job's time */
    public record Bar(Job job, long height) {}

    public record Upcoming(String subscription, Instant at) {}

    /** @param overflowing the states that have more jobs than {@code active} holds */
    public record Overview(
            boolean fresh,
            List<Job> active,
            List<JobState> overflowing,
            List<Job> failed,
            List<Upcoming> upcoming,
            List<Bar> bars,
            Duration longest,
            List<String> favourites,
            List<String> lostSecrets) {}

    @CheckedTemplate(basePath = "jobs")
    static class Templates {
        static native TemplateInstance overview(Overview overview);
    }

    OverviewPage(Jobs jobs, DefinitionStore definitions, Preferences preferences, LostSecrets lostSecrets) {
        this.jobs = jobs;
        this.definitions = definitions;
        this.preferences = preferences;
        this.lostSecrets = lostSecrets;
    }

    @GET
    public TemplateInstance overview() {
        Definitions saved = definitions.current();
        List<Job> recent = new ArrayList<>(newest(null, CHARTED_JOBS).items());
        recent.removeIf(job -> !job.state().ended());
        Collections.reverse(recent);
        long longest = Math.max(
                1, recent.stream().mapToLong(OverviewPage::millis).max().orElse(1));
        List<Job> active = new ArrayList<>();
        List<JobState> overflowing = new ArrayList<>();
        for (JobState state : List.of(JobState.RUNNING, JobState.QUEUED)) {
            Page<Job> page = newest(state, LISTED);
            active.addAll(page.items());
            if (page.next() != null) {
                overflowing.add(state);
            }
        }
        return Templates.overview(new Overview(
                recent.isEmpty() && saved.all(Subscription.class).isEmpty(),
                active,
                overflowing,
                newest(JobState.FAILED, LISTED).items(),
                Control.call(() -> Control.select(
                        Upcoming.class,
                        "SELECT subscription, next_fire_at FROM schedule ORDER BY next_fire_at LIMIT " + LISTED)),
                recent.stream()
                        .map(job -> new Bar(job, Math.max(3, 100 * millis(job) / longest)))
                        .toList(),
                Duration.ofMillis(longest),
                preferences.favourites("/subscriptions").stream()
                        .filter(name -> saved.find(Subscription.class, name).isPresent())
                        .toList(),
                lostSecrets.places()));
    }

    private Page<Job> newest(@Nullable JobState state, int count) {
        return jobs.list(new Jobs.Filter(List.of(), null, state), null, count);
    }

    private static long millis(Job job) {
        return job.startedAt() == null || job.finishedAt() == null
                ? 0
                : Duration.between(job.startedAt(), job.finishedAt()).toMillis();
    }
}
