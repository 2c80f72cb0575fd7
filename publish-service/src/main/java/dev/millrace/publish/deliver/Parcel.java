package dev.millrace.publish.deliver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.FileReport;
import dev.millrace.model.stage.PublishedFile;
import dev.millrace.store.Datasets;
import dev.millrace.store.Relay;
import dev.millrace.store.Sha256;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.io.output.TeeOutputStream;
import org.jspecify.annotations.Nullable;

/** One file of a job, ready to be sent: a text, then stored parts. Default CSV is its header and the dataset's own parts. */
final class Parcel {
    private final String name;
    private final String label;
    private final List<Dataset> contents;
    private final String mediaType;
    private final String prefix;
    private final List<Part> parts;
    private final Datasets datasets;
    private volatile @Nullable String sha256;

    /** @param label what <code>{{dataset}}</code> stands for */
    Parcel(
            String name,
            String label,
            List<Dataset> contents,
            String mediaType,
            String prefix,
            List<Part> parts,
            Datasets datasets) {
        this.name = name;
        this.label = label;
        this.contents = contents;
        this.mediaType = mediaType;
        this.prefix = prefix;
        this.parts = parts;
        this.datasets = datasets;
    }

    String name() {
        return name;
    }

    String label() {
        return label;
    }

    /** One dataset, unless the file is a zip archive. */
    List<Dataset> contents() {
        return contents;
    }

    String mediaType() {
        return mediaType;
    }

    long rows() {
        return contents.stream().mapToLong(Dataset::rows).sum();
    }

    long bytes() {
        return prefix.getBytes(UTF_8).length
                + parts.stream().mapToLong(Part::bytes).sum();
    }

    /** The first time, it hashes the bytes as they pass. */
    void writeTo(OutputStream out) throws IOException {
        if (sha256 != null) {
            copyTo(out);
            return;
        }
        MessageDigest digest = Sha256.newDigest();
        OutputStream hash = new DigestOutputStream(OutputStream.nullOutputStream(), digest);
        Relay.write(relayed -> copyTo(new TeeOutputStream(out, relayed)), hash);
        sha256 = HexFormat.of().formatHex(digest.digest());
    }

    String sha256() {
        if (sha256 == null) {
            try {
                writeTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                throw Failure.of(e);
            }
        }
        return requireNonNull(sha256);
    }

    PublishedFile publishedAt(List<String> locations) {
        return new PublishedFile(new FileReport(name, rows(), bytes(), sha256(), locations), prefix, parts);
    }

    private void copyTo(OutputStream out) throws IOException {
        out.write(prefix.getBytes(UTF_8));
        datasets.copy(parts, out);
    }
}
