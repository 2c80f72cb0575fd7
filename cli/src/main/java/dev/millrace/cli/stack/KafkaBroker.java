package dev.millrace.cli.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.utils.Utils;

/** The broker's own process. Its arguments are the folder that {@link LocalKafka} has prepared, and the installation's name. */
public final class KafkaBroker {
    static final String SERVER_SETTINGS = "server.properties";
    static final String CLIENT_SETTINGS = "client.properties";
    static final String READY = "ready";

    private KafkaBroker() {}

    public static void main(String[] arguments) {
        Path folder = Path.of(arguments[0]);
        String settings = folder.resolve(SERVER_SETTINGS).toString();
        if (!Files.exists(folder.resolve("data/meta.properties"))) {
            StorageTool.execute(
                    new String[] {"format", "--cluster-id=" + Uuid.randomUuid(), "--config=" + settings}, System.out);
        }
        new Thread(() -> finishSetUp(folder, arguments[1])).start();
        Kafka.main(new String[] {settings});
    }

    /** Anyone may read completion events, in any consumer group but those of the services. */
    private static void finishSetUp(Path folder, String installation) {
        List<AclBinding> rules = List.of(
                reading(
                        ResourceType.TOPIC,
                        installation + ".jobs.completed",
                        PatternType.LITERAL,
                        AclPermissionType.ALLOW),
                reading(ResourceType.GROUP, "*", PatternType.LITERAL, AclPermissionType.ALLOW),
                reading(ResourceType.GROUP, installation, PatternType.PREFIXED, AclPermissionType.DENY));
        try (Admin admin =
                Admin.create(Utils.loadProps(folder.resolve(CLIENT_SETTINGS).toString()))) {
            admin.createAcls(rules).all().get();
            Files.writeString(folder.resolve(READY), "");
        } catch (IOException | InterruptedException | ExecutionException e) {
            System.err.println("The broker did not take its access rules: " + e);
            Runtime.getRuntime().halt(1);
        }
    }

    private static AclBinding reading(ResourceType type, String name, PatternType match, AclPermissionType permission) {
        return new AclBinding(
                new ResourcePattern(type, name, match),
                new AccessControlEntry("User:ANONYMOUS", "*", AclOperation.READ, permission));
    }
}
