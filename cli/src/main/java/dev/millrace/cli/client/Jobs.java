package dev.millrace.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.CliError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.Mode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Starts jobs and follows them. */
public final class Jobs {
    public static final String ID_OR_NAME = "A job's id, or a subscription's name for its newest job.";

    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Api api;

    public Jobs(Api api) {
        this.api = api;
    }

    public Job start(String subscription, Mode mode, Map<String, String> parameters) {
        return job(api.post(
                Route.to("subscriptions", subscription, "jobs"),
                Body.json(Map.of("mode", mode, "parameters", parameters))));
    }

    /** Takes an id, or the name of a subscription for its newest job. */
    public String idOf(String idOrName) {
        if (ID.matcher(idOrName).matches()) {
            return idOrName;
        }
        List<JsonNode> newest = idOrName.isBlank()
                ? List.of()
                : api.list(Route.to("jobs").with("subscription", idOrName).with("limit", 1), 1);
        if (newest.isEmpty()) {
            throw new Failure(CliError.BAD_ARGUMENT, whyNoJob(idOrName));
        }
        return job(newest.get(0)).id();
    }

    /** The server's refusal of an unknown name has the closest ones. */
    private String whyNoJob(String name) {
        if (name.isBlank()) {
            return "The job is not named. Give its id or its subscription; 'millrace jobs' lists both.";
        }
        try {
            api.get(Route.to("subscriptions", name));
            return "Subscription '%s' has no job; start one with: millrace run %1$s".formatted(name);
        } catch (Refusal refusal) {
            return "'%s' is not a job's id. %s".formatted(name, refusal.getMessage());
        }
    }

    public Job get(String id) {
        return job(api.get(Route.to("jobs", id)));
    }

    /** A subscription may have several unfinished jobs, so its name won't do. */
    public Job cancel(String id) {
        if (!ID.matcher(id).matches()) {
            throw new Failure(
                    CliError.BAD_ARGUMENT,
                    "'%s' is no job's id. For those of a subscription: millrace jobs -s %1$s".formatted(id));
        }
        api.post(Route.to("jobs", id, "cancel"));
        return get(id);
    }

    public Job retry(String id) {
        api.post(Route.to("jobs", id, "retry"));
        return get(id);
    }

    public String log(String id) {
        return api.text(Route.to("jobs", id, "log"));
    }

    /** Waits for the job's end, and shows the watcher how it stands each second. It sits out a restart of the server. */
    public Job follow(Job started, Consumer<Job> watcher) throws InterruptedException {
        Job job = started;
        Instant lastHeard = Instant.now();
        while (!job.state().ended()) {
            watcher.accept(job);
            try {
                job = job(api.get(Route.to("jobs", job.id()).with("wait", "1s")));
                lastHeard = Instant.now();
            } catch (Failure failure) {
                boolean passing = failure.code() == CliError.UNREACHABLE
                        || (failure instanceof Refusal refusal && refusal.status() > 500);
                if (!passing || Instant.now().isAfter(lastHeard.plus(PATIENCE))) {
                    throw failure;
                }
                Thread.sleep(500);
            }
        }
        return job;
    }

    private static Job job(JsonNode reply) {
        return Api.as(reply, Job.class);
    }
}
