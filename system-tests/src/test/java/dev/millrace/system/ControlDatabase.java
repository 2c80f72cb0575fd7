package dev.millrace.system;

import dev.millrace.cli.stack.Login;
import dev.millrace.model.secret.Keyring;
import dev.millrace.model.secret.Secret;
import dev.millrace.testing.TestPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.kafka.common.utils.Utils;

/** A stack's control database, as someone who holds a backup of it sees it. */
record ControlDatabase(Login login) {
    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]{38,}=*");

    record Sealed(String table, String column, String text, Secret secret) {}

    static ControlDatabase of(Stack stack) throws IOException {
        Path root = stack.data().root();
        String port =
                Utils.loadProps(root.resolve("ports.properties").toString()).getProperty("postgres");
        String password =
                Utils.loadProps(root.resolve("secrets.properties").toString()).getProperty("postgres.control");
        return new ControlDatabase(new Login(Integer.parseInt(port), "control", "control", password));
    }

    /** All that these keys open, in any text column of any table. */
    List<Sealed> openedBy(Keyring keys) throws SQLException {
        List<Sealed> opened = new ArrayList<>();
        for (String place : column(
                "SELECT table_name || ' ' || column_name FROM information_schema.columns WHERE table_schema = 'public' AND data_type = 'text'")) {
            String table = place.split(" ")[0];
            String column = place.split(" ")[1];
            String all = String.join(" ", column("SELECT %s FROM %s".formatted(column, table)));
            for (String text :
                    BASE64.matcher(all).results().map(MatchResult::group).toList()) {
                open(keys, text).ifPresent(secret -> opened.add(new Sealed(table, column, text, secret)));
            }
        }
        return opened;
    }

    /** Leaves the database as it would be had {@code to} been the first key all along. */
    void reseal(Keyring from, Keyring to) throws SQLException {
        reseal(from, to, any -> true);
    }

    void reseal(Keyring from, Keyring to, Predicate<Secret> which) throws SQLException {
        for (Sealed sealed : openedBy(from).stream()
                .filter(each -> which.test(each.secret()))
                .toList()) {
            login.execute("UPDATE %s SET %s = replace(%2$s, '%s', '%s')"
                    .formatted(sealed.table(), sealed.column(), sealed.text(), to.seal(sealed.secret())));
        }
    }

    private static Optional<Secret> open(Keyring keys, String text) {
        try {
            return keys.open(text);
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }

    private List<String> column(String select) throws SQLException {
        try (Connection connection = login.connect()) {
            return TestPostgres.column(connection, select);
        }
    }
}
