package dev.millrace.cli.stack;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stack's Kafka broker. Services sign in on one listener; another lets anyone on this machine read completion events. */
final class LocalKafka {
    private static final String USER = "millrace";
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required "
            + "username=\"" + USER + "\" password=\"%s\"";

    private final DataFolder data;
    private final String password;
    private final String servicesAddress;
    private final String eventsAddress;
    private final String controllerAddress;

    LocalKafka(DataFolder data, Credentials credentials, Ports ports) {
        this.data = data;
        password = credentials.password("kafka");
        servicesAddress = Ports.HOST + ":" + ports.take("kafka.services");
        eventsAddress = Ports.HOST + ":" + ports.take("kafka.events");
        controllerAddress = Ports.HOST + ":" + ports.take("kafka.controller");
    }

    String eventsAddress() {
        return eventsAddress;
    }

    /** What a service needs in its environment. */
    Map<String, String> variables() {
        return Map.of(
                "KAFKA_BOOTSTRAP_SERVERS",
                servicesAddress,
                "KAFKA_SECURITY_PROTOCOL",
                "SASL_PLAINTEXT",
                "KAFKA_SASL_MECHANISM",
                "PLAIN",
                "KAFKA_SASL_JAAS_CONFIG",
                LOGIN.formatted(password) + ";");
    }

    Program program(Map<String, String> environment, String installation) throws IOException {
        Path folder = data.root().resolve("kafka");
        DataFolder.createPrivateFolder(folder);
        DataFolder.writePrivate(folder.resolve(KafkaBroker.SERVER_SETTINGS), serverSettings());
        DataFolder.writePrivate(folder.resolve(KafkaBroker.CLIENT_SETTINGS), clientSettings());
        Path ready = folder.resolve(KafkaBroker.READY);
        Files.deleteIfExists(ready);
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        List<String> arguments = List.of(
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                KafkaBroker.class.getName(),
                folder.toString(),
                installation);
        return Program.java("kafka", "512m", arguments, environment, () -> Files.exists(ready));
    }

    private String clientSettings() {
        return """
                bootstrap.servers=%s
                security.protocol=SASL_PLAINTEXT
                sasl.mechanism=PLAIN
                default.api.timeout.ms=300000
                reconnect.backoff.max.ms=100
                retry.backoff.max.ms=100
                sasl.jaas.config=%s;
                """.formatted(servicesAddress, LOGIN.formatted(password));
    }

    /**
     * With one broker there is no second copy, so the topic of completion events flushes each record to disk before
     * it is acknowledged. The stages' topics need not: leases make up for what a power cut takes from them.
     */
    private String serverSettings() {
        String accounts = LOGIN.formatted(password) + " user_%s=\"%s\";".formatted(USER, password);
        return """
                process.roles=broker,controller
                node.id=1
                log.dirs=../kafka/data
                listeners=SERVICES://%1$s,EVENTS://%2$s,CONTROLLER://%3$s
                listener.security.protocol.map=SERVICES:SASL_PLAINTEXT,EVENTS:PLAINTEXT,CONTROLLER:SASL_PLAINTEXT
                inter.broker.listener.name=SERVICES
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@%3$s
                sasl.enabled.mechanisms=PLAIN
                sasl.mechanism.inter.broker.protocol=PLAIN
                sasl.mechanism.controller.protocol=PLAIN
                listener.name.services.plain.sasl.jaas.config=%4$s
                listener.name.controller.plain.sasl.jaas.config=%4$s
                authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
                super.users=User:%5$s
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                group.initial.rebalance.delay.ms=0
                broker.heartbeat.interval.ms=1000
                metadata.max.idle.interval.ms=0
                broker.session.timeout.ms=4000
                log.cleaner.dedupe.buffer.size=4194304
                num.network.threads=2
                num.io.threads=4
                """.formatted(servicesAddress, eventsAddress, controllerAddress, accounts, USER);
    }
}
