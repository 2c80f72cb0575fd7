package dev.millrace.config.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.dataset.Part;
import dev.millrace.store.Datasets;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.net.URLEncoder;
import java.util.List;

/** Streams stored bytes as a file that a browser saves and never shows. */
@Singleton
public final class Downloads {
    private final Datasets datasets;

    Downloads(Datasets datasets) {
        this.datasets = datasets;
    }

    public Response of(String name, String prefix, List<Part> parts) {
        byte[] head = prefix.getBytes(UTF_8);
        return attachment(name, out -> {
                    out.write(head);
                    datasets.copy(parts, out);
                })
                .header(
                        "Content-Length",
                        head.length + parts.stream().mapToLong(Part::bytes).sum())
                .build();
    }

    public static Response.ResponseBuilder attachment(String name, StreamingOutput content) {
        return Response.ok(content, name.endsWith(".csv") ? "text/csv" : "application/octet-stream")
                .header(
                        "Content-Disposition",
                        "attachment; filename*=UTF-8''"
                                + URLEncoder.encode(name, UTF_8).replace("+", "%20"))
                .header("X-Content-Type-Options", "nosniff");
    }
}
