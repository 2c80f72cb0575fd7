package dev.millrace.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.cli.stack.Login;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;

/** One connection to something that turns a batch of {@code npi} numbers into {@code vid}s, null where there is none. */
interface LookupClient extends AutoCloseable {
    List<@Nullable String> lookUp(List<String> keys) throws IOException, SQLException;

    @Override
    default void close() throws SQLException {}

    /** The JDK keeps the connection alive between calls. */
    static LookupClient millrace(String address, String table, String token) throws IOException {
        URL url = URI.create("%s/api/v1/lookup-tables/%s/lookup".formatted(address, table))
                .toURL();
        ObjectMapper json = new ObjectMapper();
        record Reply(List<@Nullable String> values) {}
        return keys -> {
            HttpURLConnection request = (HttpURLConnection) url.openConnection();
            request.setRequestProperty("Authorization", "Bearer " + token);
            request.setRequestProperty("Content-Type", "application/json");
            request.setDoOutput(true);
            json.writeValue(request.getOutputStream(), Map.of("select", "vid", "by", "npi", "keys", keys));
            return json.readValue(request.getInputStream().readAllBytes(), Reply.class)
                    .values();
        };
    }

    static LookupClient redis(int port) {
        Jedis redis = new Jedis("127.0.0.1", port);
        return new LookupClient() {
            @Override
            public List<@Nullable String> lookUp(List<String> keys) {
                return redis.mget(keys.toArray(String[]::new));
            }

            @Override
            public void close() {
                redis.close();
            }
        };
    }

    /** With {@code = ANY}, PostgreSQL 17 sorts the keys and walks the covering index once. */
    static LookupClient postgres(Login login) throws SQLException {
        Connection connection = login.connect();
        PreparedStatement select = connection.prepareStatement("SELECT npi, vid FROM codes WHERE npi = ANY (?)");
        return new LookupClient() {
            @Override
            public List<@Nullable String> lookUp(List<String> keys) throws SQLException {
                select.setObject(1, keys.toArray(String[]::new));
                Map<String, String> found = new HashMap<>(2 * keys.size());
                try (ResultSet rows = select.executeQuery()) {
                    while (rows.next()) {
                        found.put(rows.getString(1), rows.getString(2));
                    }
                }
                return keys.stream().<@Nullable String>map(found::get).toList();
            }

            @Override
            public void close() throws SQLException {
                connection.close();
            }
        };
    }
}
