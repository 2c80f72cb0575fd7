package dev.millrace.extract.file;

import static java.util.Objects.requireNonNull;

import dev.millrace.connectors.FilePattern;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.extract.Conversions;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Execution;
import dev.millrace.store.Datasets;
import dev.millrace.store.ObjectStore.Entry;
import dev.millrace.store.RowReader;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * The cursor of {@code pick: new}: the digest of the path, the size and the time of every file that successful jobs have read. A time alone
 * would miss a file that arrives late with an old date.
 */
final class ReadFiles {
    private static final List<Column> COLUMNS = List.of(Column.text("path"), Column.text("state"));

    private final Datasets datasets;
    private final String connection;
    private final Cursor cursor;

    ReadFiles(Datasets datasets, String connection, Cursor cursor) {
        this.datasets = datasets;
        this.connection = connection;
        this.cursor = cursor.fingerprint() == null || cursor.fingerprint().equals(connection) ? cursor : Cursor.NONE;
    }

    List<Entry> unread(List<Entry> files) {
        if (cursor.value() == null) {
            return files;
        }
        if (cursor.delivered() == null) {
            Instant since = timeSetByUser(String.valueOf(cursor.value()));
            return files.stream().filter(file -> file.modified().isAfter(since)).toList();
        }
        Map<String, Entry> unread = new LinkedHashMap<>();
        files.forEach(file -> unread.put(FilePattern.digest(file.key()), file));
        forEachKnown((path, state) ->
                unread.computeIfPresent(path, (key, file) -> state(file).equals(state) ? null : file));
        return List.copyOf(unread.values());
    }

    /** Files that are gone stay known, so a folder that was unmounted for a while is not read twice. */
    Cursor after(List<Entry> present, Execution execution) {
        Set<String> paths =
                present.stream().map(Entry::key).map(FilePattern::digest).collect(Collectors.toSet());
        Part part = datasets.writeRows(execution.newKey("read-files.csv"), out -> {
            forEachKnown((path, state) -> {
                if (!paths.contains(path)) {
                    out.write(path, state);
                }
            });
            present.forEach(file -> out.write(FilePattern.digest(file.key()), state(file)));
        });
        Instant newest = present.stream()
                .map(Entry::modified)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return new Cursor(newest.toString(), Cursor.Kind.TIME, connection, new Dataset(COLUMNS, List.of(part)), null);
    }

    private void forEachKnown(BiConsumer<String, String> action) {
        if (cursor.delivered() != null) {
            try (RowReader rows = datasets.rows(cursor.delivered())) {
                rows.forEach(row -> action.accept(FilePattern.digest(requireNonNull(row[0])), row[1]));
            }
        }
    }

    private static String state(Entry file) {
        return file.bytes() + " " + file.modified();
    }

    private static Instant timeSetByUser(String value) {
        try {
            return Conversions.moment(value).toInstant();
        } catch (DateTimeException e) {
            throw new Failure(
                    CommonError.INVALID_REQUEST,
                    "The cursor '%s' is no time; set it as 2027-01-02 or 2027-01-02T03:04:05Z, or reset it"
                            .formatted(value),
                    e);
        }
    }
}
