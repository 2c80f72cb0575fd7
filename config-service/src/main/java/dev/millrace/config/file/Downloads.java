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
        return sized(name, head.length + parts.stream().mapToLong(Part::bytes).sum(), out -> {
            out.write(head);
            datasets.copy(parts, out);
        });
    }

    /** The content of each of these is written later, on another thread. */
    public static Response.ResponseBuilder attachment(String name, StreamingOutput content) {
        return reply(name, new Attachment(content, null, false));
    }

    public static Response fromDatabase(String name, StreamingOutput content) {
        return reply(name, new Attachment(content, null, true)).build();
    }

    static Response sized(String name, long bytes, StreamingOutput content) {
        return reply(name, new Attachment(content, bytes, false))
                .header("Content-Length", bytes)
                .build();
    }

    private static Response.ResponseBuilder reply(String name, Attachment download) {
        return Response.ok(download, name.endsWith(".csv") ? "text/csv" : "application/octet-stream")
                .header(
                        "Content-Disposition",
                        "attachment; filename*=UTF-8''"
                                + URLEncoder.encode(name, UTF_8).replace("+", "%20"))
                .header("X-Content-Type-Options", "nosniff");
    }
}
