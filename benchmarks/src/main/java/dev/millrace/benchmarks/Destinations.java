package dev.millrace.benchmarks;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.testing.TestFtp;
import dev.millrace.testing.TestS3;
import dev.millrace.testing.TestSftp;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.sshd.common.config.keys.AuthorizedKeyEntry;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.jspecify.annotations.Nullable;

/** Default CSV to every type of destination, at two sizes, beside cp, curl and sftp on the same servers. */
final class Destinations implements Workload {
    /**
     * @param peer a command that sends {@code hcp.csv} there
     * @param arrived where the server keeps Millrace's file; null where it keeps none on disk
     */
    private record Contest(
            String target, String peer, @Nullable Path arrived) {}

    @Override
    public String name() {
        return "destinations";
    }

    @Override
    public void run(Bench bench, Scorecard scorecard) throws Exception {
        Path served = bench.scratch("served");
        HttpServer sink = sink();
        try (TestSftp sftp = new TestSftp(served.resolve("sftp"), false);
                TestFtp ftp = new TestFtp(served.resolve("ftp"), TestFtp.Tls.EXPLICIT)) {
            String bucket = TestS3.newBucket();
            String http = "http://127.0.0.1:" + sink.getAddress().getPort();
            List.of(TestS3.definition("s3", bucket), sftp.definition("sftp"), ftp.definition("ftp"))
                    .forEach(bench::apply);
            bench.save(new HttpConnection("http", null, null, http, Map.of()));
            String copy = "cp hcp.csv peer.csv; sync peer.csv";
            List<Contest> contests = List.of(
                    new Contest("connection: files, path: in", copy, null),
                    new Contest("connection: out, path: in", copy, bench.published("in")),
                    new Contest(
                            "connection: s3, path: in",
                            "curl -sSf --aws-sigv4 aws:amz:us-east-1:s3 -u %s:%s -H 'x-amz-content-sha256: UNSIGNED-PAYLOAD' -T hcp.csv %s/%s/peer.csv"
                                    .formatted(TestS3.ACCESS_KEY, TestS3.SECRET_KEY, TestS3.endpoint(), bucket),
                            null),
                    new Contest("connection: sftp, path: in", sftpCommand(sftp, served), served.resolve("sftp/in")),
                    new Contest(
                            "connection: ftp, path: in",
                            "curl -sS --ssl-reqd --insecure -u %s:%s -T hcp.csv ftp://127.0.0.1:%s/"
                                    .formatted(TestFtp.USER, TestFtp.PASSWORD, ftp.port()),
                            served.resolve("ftp/in")),
                    new Contest("connection: http", "curl -sSf -X POST -T hcp.csv " + http + "/", null));
            for (long size : List.of(10_000L, 1_000_000L)) {
                time(bench, scorecard, bench.masterData(bench.scaled(size)), contests);
            }
        } finally {
            sink.stop(0);
        }
    }

    private static void time(Bench bench, Scorecard scorecard, Source source, List<Contest> contests) throws Exception {
        long rows = PublishTiming.plain(bench, source).file().rows();
        Path plain = bench.published("plain");
        for (Contest contest : contests) {
            Timing ours = PublishTiming.of(bench, source, "to: [{%s}]".formatted(contest.target()))
                    .timing();
            if (contest.arrived() != null) {
                CsvDigest.requireEqual(contest.arrived().resolve("hcp.csv"), plain.resolve("hcp.csv"));
            }
            scorecard.time("%s, %d rows".formatted(contest.target().split("[ ,]")[1], rows), ours);
            scorecard.peer(
                    contest.peer().split(" ")[0], bench.time(() -> Shell.run(plain, Map.of(), contest.peer())), ours);
        }
        scorecard.time(
                "http in batches of 1000, %d rows".formatted(rows),
                PublishTiming.of(bench, source, "to: [{connection: http, batchRows: 1000}]")
                        .timing());
    }

    private static String sftpCommand(TestSftp server, Path folder) throws Exception {
        Shell.run(folder, Map.of(), "ssh-keygen -q -t ecdsa -N '' -f key; echo 'put hcp.csv' > batch");
        server.authorize(AuthorizedKeyEntry.readAuthorizedKeys(folder.resolve("key.pub"))
                .get(0)
                .resolvePublicKey(null, PublicKeyEntryResolver.FAILING));
        Files.writeString(folder.resolve("known"), "[127.0.0.1]:%s %s\n".formatted(server.port(), TestSftp.hostKey()));
        return "sftp -F none -c aes128-gcm@openssh.com -i '%1$s/key' -o UserKnownHostsFile='%1$s/known' -b '%1$s/batch' -P %2$s %3$s@127.0.0.1"
                .formatted(folder, server.port(), TestSftp.USER);
    }

    /** Takes any body, and drops it. */
    private static HttpServer sink() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
        return server;
    }
}
