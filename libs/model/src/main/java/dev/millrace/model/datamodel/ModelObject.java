package dev.millrace.model.datamodel;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kind of record. Its fields name columns.
 *
 * @param table defaults to the object's name
 * @param changed the cursor column of a delta
 * @param parent the record above this one in a hierarchy
 * @param owner the record that this one is part of, as an address is part of a person
 */
public record ModelObject(
        @Nullable String table,
        String key,
        @Nullable String changed,
        @Nullable String recordState,
        @Nullable OptOut optOut,
        @Nullable Link parent,
        @Nullable Link owner) {

    /** {@code column} holds the key of a record of {@code object}. */
    public record Link(String column, String object) {
        public Link {
            required(column, "column");
            required(object, "object");
        }
    }

    /** {@code column} flags the records to mask; the columns in {@code keep} hold their values. */
    public record OptOut(String column, List<String> keep) {
        public OptOut {
            required(column, "column");
            keep = listOf(keep);
        }
    }

    public ModelObject {
        required(key, "key");
    }

    /** The columns that masking leaves alone. */
    public List<String> keptWhenMasked() {
        List<String> kept = new ArrayList<>(List.of(key));
        Stream.of(parent, owner).filter(Objects::nonNull).forEach(link -> kept.add(link.column()));
        if (optOut != null) {
            kept.add(optOut.column());
            kept.addAll(optOut.keep());
        }
        return kept;
    }
}
