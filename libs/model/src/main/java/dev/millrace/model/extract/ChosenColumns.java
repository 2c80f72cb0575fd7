package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.invalid;

import com.fasterxml.jackson.databind.util.StdConverter;
import java.util.List;

/** Refuses {@code columns: []}, which would read as the default: every column, where the author chose none. */
final class ChosenColumns extends StdConverter<List<String>, List<String>> {

    @Override
    public List<String> convert(List<String> columns) {
        if (columns.isEmpty()) {
            throw invalid(
                    "",
                    "INVALID_VALUE",
                    "'columns' is empty; name some, leave it out for all, or set 'enabled: false' for none");
        }
        return columns;
    }
}
