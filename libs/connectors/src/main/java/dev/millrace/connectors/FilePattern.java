package dev.millrace.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.connection.RelativePath;
import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.extract.Glob;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.secret.Redactor;
import dev.millrace.model.stage.FileMove;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.ObjectStore.Entry;
import dev.millrace.store.Sha256;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** What the {@code file} and {@code moveTo} of an extract stand for in one job. */
public final class FilePattern {
    private static final Pattern EXTENSION = Pattern.compile("\\.\\w+$");

    private final FileExtract extract;
    private final Parameters parameters;
    private final Glob glob;

    /** Spark and Hive write a folder of parts under the name of a file, such as {@code sales.parquet}. */
    private final Optional<Glob> parts;

    private final UnaryOperator<String> redaction;

    public FilePattern(FileExtract extract, StageRequest request) {
        this.extract = extract;
        parameters = Parameters.of(request);
        glob = Glob.of(parameters.fill(extract.file(), Glob::escape));
        parts = glob.literal().filter(EXTENSION.asPredicate()).map(path -> Glob.of(Glob.escape(path) + "/**"));
        String templates = extract.file() + "/" + requireNonNullElse(extract.moveTo(), "");
        redaction = masked(templates).equals(parameters.fill(templates, UnaryOperator.identity()))
                ? UnaryOperator.identity()
                : Redactor.of(request.plan())::clean;
    }

    /** Stands for a path wherever it is stored. No path starts with a slash, so a digest is left as it is. */
    public static String digest(String path) {
        return path.startsWith("/") ? path : "/" + Sha256.of(path.getBytes(UTF_8));
    }

    /** The matches, and other files that lie beside them. */
    public List<Entry> candidates(ObjectStore store) {
        List<Entry> found;
        // A listing gives finer times than S3 does for one object, and cursors and moves compare them.
        if (glob.literal().isPresent() && !extract.holdsChanges() && extract.moveTo() == null) {
            found = store.stat(glob.literal().get()).stream().toList();
        } else {
            found = glob.isDeep() ? store.walk(glob.folder()) : store.list(glob.folder());
        }
        return parts.isPresent() && found.stream().noneMatch(file -> glob.matches(file.key()))
                ? store.walk(parts.get().folder())
                : found;
    }

    public boolean matches(String path) {
        return glob.matches(path)
                || parts.filter(folder -> folder.matches(path)).isPresent();
    }

    /** Whether it has no wildcard, so that all its matches make one file. */
    public boolean isLiteral() {
        return glob.literal().isPresent();
    }

    /** The deepest folder that holds every match, with its slash; empty for the root. */
    public String folder() {
        return glob.folder();
    }

    /** The pattern for a report, with no encrypted parameter. */
    public String shown() {
        return masked(extract.file());
    }

    /** The same for a path, or for a text that names one. */
    public String shown(String path) {
        return redaction.apply(path);
    }

    /** For an extract with {@code moveTo}. Throws if the file would be read again from there. */
    public FileMove moveOf(Entry file) {
        String target = targetOf(file);
        if (matches(target)) {
            throw new Failure(
                    CommonError.INVALID_PATH,
                    "'%s' would be read again once it is moved; choose a 'moveTo' that 'file' does not match"
                            .formatted(shown(target)));
        }
        return new FileMove(extract.connection(), digest(file.key()), shown(target), file.bytes(), file.modified());
    }

    String targetOf(Entry file) {
        return RelativePath.join(
                parameters.fill(requireNonNull(extract.moveTo()), UnaryOperator.identity()),
                file.key().substring(folder().length()));
    }

    /** Whether this is the file of that move, unchanged since it was read. */
    public static boolean isAsRead(Entry file, FileMove move) {
        return file.bytes() == move.bytes() && file.modified().equals(move.modified());
    }

    private String masked(String template) {
        return parameters.masked().fill(template, UnaryOperator.identity());
    }
}
