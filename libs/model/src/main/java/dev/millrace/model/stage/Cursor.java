package dev.millrace.model.stage;

import static dev.millrace.model.json.Fields.listOf;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.extract.Conversions;
import dev.millrace.model.extract.TargetType;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far an extract has got.
 *
 * @param value what users see and set; one that a user has set has nothing else but its kind
 * @param kind of the values, as the last job found it; null before the first
 * @param fingerprint of what the extract selected, so that a change to it is noticed
 * @param delivered the rows or files that must not be delivered again
 * @param overlap what the next delta of a table reads again
 * @param unmoved the source files that a job has read and could not move, which no job may read again
 */
public record Cursor(
        @Nullable String value,
        @Nullable Kind kind,
        @Nullable String fingerprint,
        @Nullable Dataset delivered,
        @Nullable Overlap overlap,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<FileMove> unmoved) {
    public static final Cursor NONE = new Cursor(null, null, null, null, null);

    public Cursor {
        unmoved = listOf(unmoved);
    }

    public Cursor(
            @Nullable String value,
            @Nullable Kind kind,
            @Nullable String fingerprint,
            @Nullable Dataset delivered,
            @Nullable Overlap overlap) {
        this(value, kind, fingerprint, delivered, overlap, List.of());
    }

    public enum Kind {
        WHOLE_NUMBER(TargetType.Base.BIGINT, "a whole number"),
        NUMBER(TargetType.Base.NUMERIC, "a number"),
        TIME(TargetType.Base.DATE, "a date or a time, as in 2027-01-02 or 2027-01-02T03:04:05Z"),
        TEXT(TargetType.Base.TEXT, "a text");

        /** The type that all values of this kind, and no others, can be converted to. */
        private final TargetType.Base type;

        private final String wanted;

        Kind(TargetType.Base type, String wanted) {
            this.type = type;
            this.wanted = wanted;
        }
    }

    public static Cursor setByUser(String value) {
        return new Cursor(value, null, null, null, null);
    }

    /** As {@link #setByUser}, but it refuses a value of another kind than this cursor's. */
    public Cursor movedTo(String newValue, String dataset) {
        if (kind != null) {
            try {
                Conversions.convert(newValue, TargetType.of(kind.type));
            } catch (IllegalArgumentException e) {
                throw new Failure(
                        CommonError.INVALID_REQUEST,
                        "The cursor of '%s' can't be '%s'; give %s, or reset the cursor first if it now follows another column"
                                .formatted(dataset, newValue, kind.wanted),
                        e);
            }
        }
        return new Cursor(newValue, kind, null, null, null);
    }

    public Cursor withUnmoved(List<FileMove> files) {
        return new Cursor(value, kind, fingerprint, delivered, overlap, files);
    }

    /** The stored data that must stay for as long as this cursor does. */
    public List<Dataset> datasets() {
        return Stream.ofNullable(delivered).toList();
    }
}
