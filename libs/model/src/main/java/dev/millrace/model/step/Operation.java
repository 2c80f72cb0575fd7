package dev.millrace.model.step;

import java.util.List;

/** What a tabular step does. Its key in YAML is its record's name, with a small first letter. */
public sealed interface Operation
        permits Changes,
                Check,
                Distinct,
                Filter,
                FindReplace,
                InsertColumn,
                JoinColumns,
                MapHeaders,
                Pivot,
                RowNumbers,
                Rules,
                SelectColumns,
                Sort,
                SplitColumn,
                Stack,
                Unpivot {
    /** The datasets that it reads besides the step's own input. */
    default List<String> otherInputs() {
        return List.of();
    }
}
