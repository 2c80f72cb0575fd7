package dev.millrace.formats;

import dev.millrace.model.dataset.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** JSON Lines: the objects of {@link JsonFormat}, with no array around them. */
public record JsonlFormat() implements BatchFormat {
    @Override
    public String mediaType() {
        return "application/x-ndjson";
    }

    @Override
    public void writeBatch(String name, List<Column> columns, Iterator<@Nullable String[]> rows, OutputStream out)
            throws IOException {
        JsonFormat.writeObjects(name, columns, rows, false, out);
    }
}
