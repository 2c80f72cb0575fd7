package dev.millrace.model.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.json.Json;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Takes secrets out of text that an engine or an outside system wrote. */
public final class Redactor {
    private final List<String> secrets;

    private Redactor(List<String> secrets) {
        this.secrets = secrets;
    }

    /** Knows every secret anywhere inside {@code holder}, also as SQL, a URL or a quoted name would spell it. */
    public static Redactor of(Object holder) {
        return new Redactor(Json.secretsIn(holder).stream()
                .map(Secret::reveal)
                .filter(secret -> !secret.isBlank())
                .flatMap(secret -> Stream.of(secret, secret.replace("\\", "\\\\")))
                .flatMap(secret -> Stream.of(
                        secret,
                        secret.replace("'", "''"),
                        secret.replace("\"", "\"\""),
                        URLEncoder.encode(secret, UTF_8),
                        URLEncoder.encode(secret, UTF_8).replace("+", "%20")))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList());
    }

    public String clean(String text) {
        String cleaned = text;
        for (String secret : secrets) {
            cleaned = cleaned.replace(secret, "***");
        }
        return cleaned;
    }
}
