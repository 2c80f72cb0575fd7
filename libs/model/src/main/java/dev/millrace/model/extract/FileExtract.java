package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.millrace.model.connection.RelativePath;
import dev.millrace.model.connection.StoreConnection;
import dev.millrace.model.query.SqlNames;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The files of a connection that match a pattern, as one dataset.
 *
 * @param moveTo the folder in which the files are put away once the job has succeeded
 * @param keep whether to keep the extract as a stream even if only steps read it
 */
public record FileExtract(
        String file,
        String connection,
        String as,
        Boolean enabled,
        @Nullable SourceFormat format,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, TargetType> types,
        Pick pick,
        @Nullable String moveTo,
        IfMissing ifMissing,
        Boolean keep)
        implements Extract {
    public FileExtract {
        RelativePath.check(required(file, "file"), "file");
        connection = requireNonNullElse(connection, StoreConnection.FILES.name());
        SqlNames.checkDataset(required(as, "as"), "as");
        enabled = requireNonNullElse(enabled, true);
        pick = requireNonNullElse(pick, Pick.ALL);
        RelativePath.check(moveTo, "moveTo");
        types = TargetType.byColumn(types);
        ifMissing = requireNonNullElse(ifMissing, IfMissing.FAIL);
        keep = requireNonNullElse(keep, false);
    }

    public boolean holdsChanges() {
        return pick == Pick.NEW;
    }
}
