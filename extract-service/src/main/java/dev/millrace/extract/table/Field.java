package dev.millrace.extract.table;

import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.ValueKind;
import dev.millrace.extract.database.Zone;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.extract.TargetType;
import org.jspecify.annotations.Nullable;

/**
 * One column of a dataset, and where its values come from.
 *
 * @param sql what is selected for it
 * @param type the type to convert its values to, if any
 * @param masked whether some of its values are hidden
 */
record Field(SourceColumn source, String sql, @Nullable TargetType type, boolean pseudonymized, boolean masked) {

    static Field of(
            SourceColumn source, @Nullable TargetType type, boolean pseudonymized, @Nullable Mask mask, Zone zone) {
        Field clear = new Field(source, zone.spelled(source), type, pseudonymized, false);
        if (mask == null || mask.kept().contains(source)) {
            return clear;
        }
        return new Field(
                source,
                mask.hide(clear.sql(), source.kind() == ValueKind.TEXT && clear.isText()),
                type,
                pseudonymized,
                true);
    }

    Column column() {
        if (pseudonymized || (masked && isText())) {
            return Column.text(source.name());
        }
        return type == null ? source.column() : new Column(source.name(), type.toString());
    }

    boolean isText() {
        return type == null ? source.kind() == ValueKind.TEXT : type.base() == TargetType.Base.TEXT;
    }
}
