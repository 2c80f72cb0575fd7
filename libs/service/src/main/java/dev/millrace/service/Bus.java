package dev.millrace.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.json.Json;
import dev.millrace.store.ObjectStore;
import io.smallrye.reactive.messaging.MutinyEmitter;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Sends and reads the services' Kafka records. A large message goes through the store, and its record holds the key. */
@Singleton
public final class Bus {
    private static final Logger LOG = Logger.getLogger(Bus.class);
    private static final int MAX_RECORD_BYTES = 512 * 1024;
    private static final String STORED = "messages/";
    private static final String VERSION = "millrace-version";
    private static final String INSTALLATION = "millrace-installation";

    private final MutinyEmitter<ProducerRecord<String, byte[]>> emitter;
    private final Json json;
    private final ObjectStore store;
    private final Installation installation;
    private final Strangers strangers;
    private final Pulse pulse;
    private final String version;

    Bus(
            @Channel("bus") @OnOverflow(value = OnOverflow.Strategy.BUFFER, bufferSize = 10_000)
                    MutinyEmitter<ProducerRecord<String, byte[]>> emitter,
            Json json,
            ObjectStore store,
            Installation installation,
            Strangers strangers,
            Pulse pulse,
            @ConfigProperty(name = "quarkus.application.version") String version) {
        this.emitter = emitter;
        this.json = json;
        this.store = store;
        this.installation = installation;
        this.strangers = strangers;
        this.pulse = pulse;
        this.version = version;
    }

    /** Completes once the broker has the message. */
    public CompletableFuture<Void> send(String topic, String key, Object message) {
        try {
            byte[] value = json.write(message).getBytes(UTF_8);
            return send(
                    topic,
                    key,
                    value.length > MAX_RECORD_BYTES ? store(value) : value,
                    Map.of(VERSION, version, INSTALLATION, installation.id().orElseThrow()));
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** Every record goes to the first partition, even if an operator has made more: that keeps the order, and workers read no other. */
    public CompletableFuture<Void> send(String topic, String key, byte[] value, Map<String, String> headers) {
        ProducerRecord<String, byte[]> record = new ProducerRecord<>(installation.named(topic), 0, key, value);
        headers.forEach((name, text) -> record.headers().add(name, text.getBytes(UTF_8)));
        return emitter.send(record).subscribeAsCompletionStage();
    }

    /** For a message whose loss is made up for: a heartbeat by the next one, an order by a time-out. */
    public void post(String topic, String key, Object message) {
        pulse.tried();
        if (installation.id().isPresent()) {
            var unused = send(topic, key, message).thenRun(pulse::taken).exceptionally(failure -> {
                LOG.warnf("Could not send to %s: %s", installation.named(topic), failure);
                return null;
            });
        }
    }

    /**
     * The record's message, or nothing if it is another installation's, or is malformed and was set aside. An outage of the
     * store is thrown.
     */
    public <T> Optional<T> read(ConsumerRecord<String, byte[]> record, Class<T> type) {
        String sender = header(record, INSTALLATION);
        if (sender != null && installation.owns(sender)) {
            return parse(record, type);
        }
        // With no id, it is either from a build that has none, or no message at all.
        if (sender != null || parse(record, type).isPresent()) {
            strangers.met(record.topic(), sender);
        }
        return Optional.empty();
    }

    private <T> Optional<T> parse(ConsumerRecord<String, byte[]> record, Class<T> type) {
        try {
            String text = new String(record.value(), UTF_8);
            return Optional.of(json.read(text.matches(STORED + "[-0-9a-f]+") ? fetch(text) : text, type));
        } catch (RuntimeException e) {
            if (e instanceof Failure failure && failure.code().fault() == Fault.OUTSIDE) {
                throw e;
            }
            setAside(record, "it is not a readable " + type.getSimpleName() + versionAdvice(record));
            return Optional.empty();
        }
    }

    public void setAside(ConsumerRecord<String, byte[]> record, String reason) {
        LOG.warnf(
                "Record %d of %s goes to %s: %s",
                record.offset(), record.topic(), installation.named(Topics.SET_ASIDE), reason);
        var unused = send(
                Topics.SET_ASIDE,
                record.key(),
                record.value(),
                Map.of("origin", record.topic() + "@" + record.offset(), "reason", reason));
    }

    /** Messages are read strictly, so another version is the likeliest cause of an unreadable one. */
    private String versionAdvice(ConsumerRecord<String, byte[]> record) {
        String sent = header(record, VERSION);
        if (sent == null) {
            return "";
        }
        return "; a service of version %s sent it to one of version %s. If their builds differ, stop all services and start them from one build"
                .formatted(sent, version);
    }

    private static @Nullable String header(ConsumerRecord<String, byte[]> record, String name) {
        Header header = record.headers().lastHeader(name);
        return header == null || header.value() == null ? null : new String(header.value(), UTF_8);
    }

    public void deleteStoredBefore(Instant limit) {
        store.list(STORED).stream()
                .filter(entry -> entry.modified().isBefore(limit))
                .forEach(entry -> store.delete(entry.key()));
    }

    private byte[] store(byte[] value) {
        String key = STORED + UUID.randomUUID();
        store.write(key, out -> out.write(value));
        return key.getBytes(UTF_8);
    }

    private String fetch(String key) {
        try (InputStream in = store.read(key)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }
}
