package dev.millrace.model.connection;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;

import java.net.URI;
import java.net.URISyntaxException;

public final class HttpAddress {
    private HttpAddress() {}

    /** The refusals don't quote the URL, since it may hold a password. */
    public static URI check(String url, String field) {
        URI address;
        try {
            address = new URI(required(url, field));
        } catch (URISyntaxException e) {
            throw invalid(
                    field,
                    "INVALID_VALUE",
                    "'%s' is no URL (%s); write it as https://example.org".formatted(field, e.getReason()));
        }
        if (!url.matches("(?i)https?://[^/?#:].*")) {
            throw invalid(
                    field,
                    "INVALID_VALUE",
                    "'%s' must start with https:// or http:// and name a host".formatted(field));
        }
        if (address.getRawAuthority().contains("@")
                || address.getRawQuery() != null
                || address.getRawFragment() != null) {
            throw invalid(
                    field,
                    "INVALID_VALUE",
                    "'%s' is shown to every user, so it can't hold a password, a query or a fragment; move credentials to the connection's secret fields, and a query to the path that uses it"
                            .formatted(field));
        }
        if (address.getPort() == 0 || address.getPort() > 65535) {
            throw invalid(field, "INVALID_VALUE", "The port in '%s' must be from 1 to 65535".formatted(field));
        }
        return address;
    }
}
