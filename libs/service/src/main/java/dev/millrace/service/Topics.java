package dev.millrace.service;

import dev.millrace.model.job.Stage;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.TopicExistsException;

/** Millrace's Kafka topics, by what follows the {@link Installation}'s name. Whichever service starts first creates those that are missing. */
@Singleton
public final class Topics {
    public static final String EVENTS = "stage.events";
    public static final String COMPLETED = "jobs.completed";
    public static final String SET_ASIDE = "set-aside";

    private final Installation installation;

    Topics(Installation installation) {
        this.installation = installation;
    }

    public static String requests(Stage stage) {
        return stage.label() + ".requests";
    }

    void create(
            @Observes @Priority(1) StartupEvent beforeTheConsumers,
            @Identifier("default-kafka-broker") Map<String, Object> kafka)
            throws InterruptedException {
        // What is lost from these is made up for by the leases, so they need not be kept long.
        Map<String, String> brief = Map.of("retention.ms", "21600000", "segment.ms", "3600000");
        List<NewTopic> topics = new ArrayList<>(List.of(
                topic(EVENTS, brief),
                topic(SET_ASIDE, Map.of()),
                topic(COMPLETED, Map.of("flush.messages", "1", "max.message.bytes", "16777216"))));
        Arrays.stream(Stage.values()).forEach(stage -> topics.add(topic(requests(stage), brief)));
        try (Admin admin = Admin.create(kafka)) {
            // A login that may not create topics is refused even for one that exists.
            Set<String> existing = admin.listTopics().names().get();
            topics.removeIf(topic -> existing.contains(topic.name()));
            for (Future<Void> creation : admin.createTopics(topics).values().values()) {
                awaitCreation(creation);
            }
        } catch (ExecutionException e) {
            throw new IllegalStateException(
                    "Could not create the topics; check KAFKA_BOOTSTRAP_SERVERS and the login's rights", e);
        }
    }

    private static void awaitCreation(Future<Void> creation) throws InterruptedException, ExecutionException {
        try {
            creation.get();
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
    }

    private NewTopic topic(String name, Map<String, String> settings) {
        return new NewTopic(installation.named(name), Optional.of(1), Optional.empty()).configs(settings);
    }
}
