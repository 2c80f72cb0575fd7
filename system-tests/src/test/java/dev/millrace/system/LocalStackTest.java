package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testing.Processes;
import dev.millrace.testing.TestPostgres;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** {@code demo}, from the release archive, and {@code up}. The tests share the folder that the demo leaves, as starting is slow. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Order(1)
class LocalStackTest {
    private Path folder;
    private Path release;
    private String demo;
    private List<String> leftRunning;

    @BeforeAll
    void runTheDemo() throws IOException {
        folder = Processes.temporaryFolder().resolve("demo data");
        release = unpackTheRelease();

        demo = CommandLine.run(release.resolve("bin/millrace"), Map.of(), "demo", "--data", folder)
                .succeeded();
        leftRunning = List.of(folder.resolve("run").toFile().list());
    }

    @Test
    void theReleaseHasWhatAClusterNeeds() {
        assertThat(release.resolve("deploy/helm/millrace/Chart.yaml")).isNotEmptyFile();
        assertThat(release.resolve("deploy/databases.sql")).isNotEmptyFile();
        assertThat(release.resolve("deploy/memory-gauge.sql")).isNotEmptyFile();
    }

    @Test
    void everyLinkOfTheManualLeadsToAFileOfTheRelease() throws IOException {
        Pattern relativeLink = Pattern.compile("]\\((?!\\w+:)([^)#]+)");
        List<Path> targets = new ArrayList<>();
        for (File page : FileUtils.listFiles(release.toFile(), new String[] {"md"}, true)) {
            relativeLink
                    .matcher(Files.readString(page.toPath()))
                    .results()
                    .forEach(link -> targets.add(page.toPath().resolveSibling(link.group(1))));
        }

        assertThat(targets).isNotEmpty().filteredOn(Files::notExists).isEmpty();
    }

    @Test
    void theDemoRunsAnExampleOnEachEngineAndSaysWhereItsFilesAre() throws IOException {
        Path outbound = folder.resolve("store/files/outbound");
        assertThat(demo).contains("on postgres", "on h2", "on duckdb", "catalog__t", outbound.toString());

        TestPostgres shop = TestPostgres.newDatabase().execute(Files.readString(SystemTest.example("demo/source.sql")));
        assertThat(rows(outbound, "revenue.csv")).isEqualTo(shop.column("""
                SELECT concat_ws(',', country, count(*), sum(quantity * price))
                FROM orders JOIN customers c ON c.id = customer_id JOIN products p ON p.id = product_id
                GROUP BY country ORDER BY sum(quantity * price) DESC
                """));
        assertThat(rows(outbound, "catalog.csv"))
                .isEqualTo(
                        shop.column(
                                "SELECT format('%s,%s,\"%s\",%s', id, sku, name, price) FROM products WHERE NOT discontinued ORDER BY sku"));
        assertThat(rows(outbound, "best_sellers.csv")).isEqualTo(shop.column("""
                SELECT DISTINCT ON (month) format('%s,"%s",%s', month, name, sum(quantity))
                FROM orders JOIN products p ON p.id = product_id, to_char(placed_at AT TIME ZONE 'UTC', 'YYYY-MM') month
                WHERE NOT discontinued AND month >= '2026-09'
                GROUP BY month, name ORDER BY month, sum(quantity) DESC, name
                """));
        assertThat(leftRunning).isEmpty();
    }

    @Test
    void aStackKeepsItsDataGuardsItsFolderAndLeavesNothingWhenKilled() throws IOException {
        try (Stack stack = Stack.start(folder, Map.of(), "--replicas", "publish=2")) {
            assertThat(CommandLine.run(Map.of(), "lookup", "--data", folder, "catalog__t", "name", "sku=TEA-001")
                            .succeeded())
                    .isEqualTo("Ceylon, 50 g\n");
            assertThat(stack.process("publish-service-2").isAlive()).isTrue();
            assertThat(PosixFilePermissions.toString(
                            Files.getPosixFilePermissions(stack.data().adminToken())))
                    .isEqualTo("rw-------");
            assertThat(CommandLine.run(Map.of(), "up", "--data", folder).err())
                    .contains(folder + " is in use", "--data");

            List<ProcessHandle> processes = stack.up().descendants().toList();
            assertThat(processes).hasSizeGreaterThanOrEqualTo(8);
            stack.up().destroyForcibly();
            SystemTest.eventually().untilAsserted(() -> assertThat(processes).noneMatch(LocalStackTest::isRunning));
        }
    }

    @Test
    void aTakenPortIsNamed(@TempDir Path other) throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            CommandLine.Result up = CommandLine.run(Map.of(), "up", "--data", other, "--port", taken.getLocalPort());

            assertThat(up.status()).isEqualTo(1);
            assertThat(up.err()).contains("Port " + taken.getLocalPort() + " is taken", "--port");
        }
    }

    private static Path unpackTheRelease() throws IOException {
        Path elsewhere = Files.createDirectory(Processes.temporaryFolder().resolve("the release"));
        try (var archives = Files.newDirectoryStream(Processes.projectRoot().resolve("deploy/target"), "*.tar.gz")) {
            String archive = archives.iterator().next().toString();
            CommandLine.run(Path.of("tar"), Map.of(), "-xzf", archive, "-C", elsewhere, "--strip-components=1")
                    .succeeded();
        }
        return elsewhere;
    }

    /** A dead process that nobody has collected yet counts as alive, but has no command. */
    private static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    private static List<String> rows(Path outbound, String name) throws IOException {
        try (Stream<Path> files = Files.find(outbound, 3, (path, attributes) -> path.endsWith(name))) {
            return Files.readString(files.findFirst().orElseThrow())
                    .lines()
                    .skip(1)
                    .toList();
        }
    }
}
