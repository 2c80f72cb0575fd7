package dev.millrace.connectors;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;

final class Hosts {
    private Hosts() {}

    static void check(String host, int port) {
        if (!required(host, "host").matches("[\\w.-]+|[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,}")) {
            throw invalid(
                    "host",
                    "INVALID_VALUE",
                    "'host' is a name or an address alone, as in files.example.org; the port goes in 'port' and a folder in 'path'");
        }
        if (port < 1 || port > 65535) {
            throw invalid("port", "INVALID_VALUE", "'port' must be from 1 to 65535");
        }
    }
}
