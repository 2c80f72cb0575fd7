package dev.millrace.model.connection;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;

import dev.millrace.model.secret.Secret;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A source database. */
public sealed interface DatabaseConnection extends Connection permits PostgresConnection, MysqlConnection {
    String url();

    String user();

    @Nullable
    Secret password();

    /** Null for the default, {@link Pseudonyms#HMAC_SHA256}. */
    @Nullable
    Pseudonyms pseudonyms();

    @Override
    default String address() {
        return url();
    }

    static void checkUrl(String url, String prefix) {
        if (!required(url, "url").startsWith(prefix)) {
            throw invalid("url", "INVALID_VALUE", "'url' must look like " + prefix + "host:port/database");
        }
        if (Pattern.compile("(?i)password\\d?=|//[^/?]*@").matcher(url).find()) {
            throw invalid(
                    "url",
                    "SECRET_IN_URL",
                    "'url' holds credentials, which every reader would see; move them to 'user' and 'password'");
        }
    }
}
