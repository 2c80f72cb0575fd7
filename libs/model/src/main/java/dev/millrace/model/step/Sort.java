package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.node.IntNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders the rows. Nulls come last, and rows that tie keep their order. */
public record Sort(List<Key> by) implements Operation {
    /** With no {@code type}, a column that its source holds as numbers sorts as numbers, and any other as text. */
    public record Key(
            ColumnRef column,
            @Nullable ValueType type,
            @Nullable String format,
            Boolean descending) {
        public Key {
            required(column, "column");
            StepFields.formatOnlyForDates(format, type);
            descending = requireNonNullElse(descending, false);
        }

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Key named(String name) {
            return new Key(new ColumnRef.Named(name), null, null, false);
        }

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Key indexed(int index) {
            return new Key(ColumnRef.read(IntNode.valueOf(index)), null, null, false);
        }
    }

    public Sort {
        by = StepFields.nonEmpty(by, "by");
    }
}
