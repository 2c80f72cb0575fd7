package dev.millrace.config.notify;

import static java.util.Objects.requireNonNull;

import dev.millrace.config.Control;
import dev.millrace.config.job.CompletionEvent;
import dev.millrace.config.job.JobEnded;
import dev.millrace.connectors.http.HttpEndpoint;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Job;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.secret.Redactor;
import dev.millrace.model.secret.Secret;
import dev.millrace.model.subscription.Notify;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes what a subscription's {@code notify} asks for into the outbox. A notification that can't be made never holds up the job's end. */
@Singleton
final class Notifier {
    private final Notifications outbox;
    private final Courier courier;

    Notifier(Notifications outbox, Courier courier) {
        this.outbox = outbox;
        this.courier = courier;
    }

    void add(@Observes JobEnded ended) {
        Job job = ended.job();
        List<Notify> due = ended.plan().subscription().notifications().stream()
                .filter(notify -> notify.outcome().matches(job.state()))
                .toList();
        due.stream()
                .flatMap(notify -> notify.email().stream())
                .distinct()
                .forEach(address -> outbox.add(job.id(), JobLetter.to(address, job)));
        due.stream()
                .flatMap(notify -> Stream.ofNullable(notify.webhook()))
                .distinct()
                .forEach(webhook -> add(webhook, ended));
        if (!due.isEmpty()) {
            Control.afterCommit(courier::sendSoon);
        }
    }

    private void add(Notify.Webhook webhook, JobEnded ended) {
        Job job = ended.job();
        String to = webhook.connection() + ":" + webhook.path();
        try {
            if (!(ended.plan().connection(webhook.connection()) instanceof HttpConnection connection)) {
                throw new Failure(
                        CommonError.INVALID_REQUEST,
                        "'%s' can't take a webhook; name a connection of type http".formatted(webhook.connection()));
            }
            String path = Parameters.of(
                            ended.context(), ended.plan(), ended.results().parameters())
                    .fill(webhook.path(), HttpEndpoint::escape);
            Map<String, String> attributes = CompletionEvent.attributes(
                    ended.eventId(), job.subscription(), job.id(), requireNonNull(job.finishedAt()));
            outbox.add(
                    job.id(),
                    new Notice.Webhook(to, connection, new Secret(path), attributes, CompletionEvent.body(job)));
        } catch (Failure e) {
            outbox.addFailed(job.id(), to, Redactor.of(ended.plan()).clean(e.getMessage()));
        }
    }
}
