package dev.millrace.config.express;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.json.Fields;
import dev.millrace.model.json.KeyedVariants;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A list of columns: those of a subscription's latest stream, those of a table, or just their names. */
@KeyedVariants
public sealed interface Shape {
    record OfStream(String subscription, String dataset) implements Shape {
        public OfStream {
            required(subscription, "subscription");
            required(dataset, "dataset");
        }
    }

    /** @param table with its suffix */
    record OfTable(String table) implements Shape {
        public OfTable {
            required(table, "table");
        }
    }

    /** The same as {@link OfColumns}, as a CSV file's first row or with one name a line. */
    record OfHeader(String header, @Nullable String dataset) implements Shape {
        OfColumns read() {
            return new OfColumns(HeaderRow.names(requireNonNullElse(header, "")), dataset);
        }
    }

    /** @param dataset what the job calls the dataset that has them; a target needs none */
    record OfColumns(List<String> columns, @Nullable String dataset) implements Shape {
        private static final int MAX_COLUMNS = 1600;

        public OfColumns {
            columns = listOf(columns);
            if (columns.isEmpty()
                    || columns.size() > MAX_COLUMNS
                    || columns.stream().anyMatch(String::isBlank)) {
                throw invalid("columns", "INVALID_VALUE", "List from 1 to %s column names".formatted(MAX_COLUMNS));
            }
            Fields.distinct(columns, column -> column.toLowerCase(Locale.ROOT), "columns", "");
        }
    }
}
