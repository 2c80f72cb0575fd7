package dev.millrace.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Utils;

/** A stack's Kafka topics, as one client sees them. */
record Topics(Properties settings) {
    static final String COMPLETED = "millrace.jobs.completed";

    static final String EVENTS = "millrace.stage.events";
    static final String SET_ASIDE = "millrace.set-aside";

    /** As another system: with no credentials, at the address in {@code endpoints.json}. */
    static Topics fromOutside(Stack stack) {
        Properties settings = new Properties();
        settings.put("bootstrap.servers", stack.endpoints().kafka());
        settings.put("enable.idempotence", "false");
        return new Topics(settings);
    }

    /** With the rights of a service. */
    static Topics fromInside(Stack stack) throws IOException {
        Path settings = stack.data().root().resolve("kafka/client.properties");
        return Files.exists(settings) ? new Topics(Utils.loadProps(settings.toString())) : fromOutside(stack);
    }

    Set<String> names() {
        try (var consumer = consumer()) {
            return consumer.listTopics().keySet().stream()
                    .filter(name -> name.startsWith("millrace"))
                    .collect(toSet());
        }
    }

    /** All its records so far. */
    List<ConsumerRecord<String, String>> read(String topic) {
        try (var consumer = consumer()) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList();
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            List<ConsumerRecord<String, String>> records = new ArrayList<>();
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
            return records;
        }
    }

    void addPartitions(String topic, int total) {
        try (Admin admin = Admin.create(settings)) {
            assertThat(admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(total)))
                            .all())
                    .succeedsWithin(Duration.ofSeconds(30));
        }
    }

    void send(String topic, String key, String value) {
        send(new ProducerRecord<>(topic, key, value));
    }

    void send(ProducerRecord<String, String> record) {
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            assertThat(producer.send(record)).succeedsWithin(Duration.ofSeconds(30));
        }
    }

    void sendAgain(List<ConsumerRecord<String, String>> records) {
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            List<Future<RecordMetadata>> sent = records.stream()
                    .map(record -> producer.send(
                            new ProducerRecord<>(record.topic(), null, record.key(), record.value(), record.headers())))
                    .toList();
            producer.flush();
            sent.forEach(outcome -> assertThat(outcome).succeedsWithin(Duration.ZERO));
        }
    }

    static String header(ConsumerRecord<?, ?> record, String name) {
        return new String(record.headers().lastHeader(name).value(), UTF_8);
    }

    private KafkaConsumer<String, String> consumer() {
        Properties quick = (Properties) settings.clone();
        quick.put("fetch.max.wait.ms", "20");
        return new KafkaConsumer<>(quick, new StringDeserializer(), new StringDeserializer());
    }
}
