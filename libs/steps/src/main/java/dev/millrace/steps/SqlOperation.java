package dev.millrace.steps;

import dev.millrace.model.json.Plugins;
import dev.millrace.model.step.Operation;

/**
 * A tabular step: a record whose name is its key in YAML, whose components are its options, and whose constructor
 * checks them. {@link InsertColumn} is a short one to start from.
 */
public sealed interface SqlOperation extends Operation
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

    /** The rows that the step leaves. A text option gets the parameters' values from the workspace. */
    Relation apply(Relation input, Workspace workspace);

    final class Provider implements Plugins {
        @Override
        public Class<?> sealedInterface() {
            return SqlOperation.class;
        }
    }
}
