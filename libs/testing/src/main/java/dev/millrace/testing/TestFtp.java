package dev.millrace.testing;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.json.Fields;
import dev.millrace.model.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.ftpserver.ConnectionConfigFactory;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.DefaultFtpReply;
import org.apache.ftpserver.ftplet.DefaultFtplet;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.ftplet.FtpReply;
import org.apache.ftpserver.ftplet.FtpRequest;
import org.apache.ftpserver.ftplet.FtpSession;
import org.apache.ftpserver.ftplet.FtpletResult;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.ssl.SslConfigurationFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.WritePermission;

/** Apache FtpServer on loopback, serving one folder, with a self-signed certificate. */
public final class TestFtp implements AutoCloseable {
    public static final String USER = "partner";
    public static final String PASSWORD = "ftp-password-3Wz";

    private static final TestCertificate KEYS = TestCertificate.create();
    public static final String CERTIFICATE = KEYS.pem();

    public enum Tls {
        EXPLICIT,
        IMPLICIT,
        NONE
    }

    private final Tls tls;
    private final Listener listener;
    private final FtpServer server;
    private final List<String> commands = new CopyOnWriteArrayList<>();
    private final Map<String, FtpReply> answers = new ConcurrentHashMap<>();

    public TestFtp(Path root, Tls tls) throws IOException, FtpException {
        this.tls = tls;
        ListenerFactory listening = new ListenerFactory();
        listening.setServerAddress("127.0.0.1");
        listening.setPort(0);
        if (tls != Tls.NONE) {
            SslConfigurationFactory ssl = new SslConfigurationFactory();
            ssl.setKeystoreFile(KEYS.keyStore().toFile());
            ssl.setKeystorePassword(TestCertificate.PASSWORD);
            listening.setSslConfiguration(ssl.createSslConfiguration());
            listening.setImplicitSsl(tls == Tls.IMPLICIT);
        }
        listener = listening.createListener();

        BaseUser user = new BaseUser();
        user.setName(USER);
        user.setPassword(PASSWORD);
        user.setHomeDirectory(Files.createDirectories(root).toString());
        user.setAuthorities(List.of(new WritePermission()));
        ConnectionConfigFactory logins = new ConnectionConfigFactory();
        logins.setLoginFailureDelay(0);

        FtpServerFactory factory = new FtpServerFactory();
        factory.addListener("default", listener);
        factory.getUserManager().save(user);
        factory.setConnectionConfig(logins.createConnectionConfig());
        factory.getFtplets().put("facts", new DefaultFtplet() {
            @Override
            public FtpletResult beforeCommand(FtpSession session, FtpRequest request) throws FtpException {
                commands.add(request.getRequestLine());
                FtpReply answer = answers.getOrDefault(
                        request.getRequestLine().replaceFirst("/$", ""),
                        answers.get(request.getRequestLine().split(" ", 2)[0]));
                if (answer == null) {
                    return FtpletResult.DEFAULT;
                }
                session.write(answer);
                return FtpletResult.SKIP;
            }

            /** The server upper-cases these names in the default locale, and in Turkish then finds no size or time. */
            @Override
            public FtpletResult onConnect(FtpSession session) {
                session.setAttribute("MLST.types", new String[] {"SIZE", "MODIFY", "TYPE"});
                return FtpletResult.DEFAULT;
            }
        });
        server = factory.createServer();
        server.start();
    }

    public int port() {
        return listener.getPort();
    }

    public String definition(String name) {
        return "{kind: Connection, name: %s, type: ftp, host: 127.0.0.1, port: %s, user: %s, password: %s, tls: %s, certificate: %s}"
                .formatted(
                        name,
                        port(),
                        USER,
                        PASSWORD,
                        Fields.spelling(tls),
                        tls == Tls.NONE ? "null" : Json.PUBLIC.write(CERTIFICATE));
    }

    public FileConnection connection(String name) {
        return Requests.definition(definition(name), FileConnection.class);
    }

    /** Answers a command, such as {@code CWD /in} or any {@code DELE}, as servers answer one that the user has no right to. */
    public void refuse(String command) {
        answers.put(command, new DefaultFtpReply(550, "Failed."));
    }

    /** The lines that clients have sent. */
    public List<String> commands() {
        return commands;
    }

    public void hangUpOnEveryone() {
        listener.getActiveSessions().forEach(session -> session.closeNow().awaitUninterruptibly());
    }

    @Override
    public void close() {
        server.stop();
    }
}
