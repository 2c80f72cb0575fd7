package dev.millrace.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array with an object a row, each on a line of its own. Numbers keep every digit. */
public record JsonFormat() implements BatchFormat {
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .rootValueSeparator((String) null)
            .build();

    @Override
    public String mediaType() {
        return "application/json";
    }

    @Override
    public void writeBatch(String name, List<Column> columns, Iterator<@Nullable String[]> rows, OutputStream out)
            throws IOException {
        writeObjects(name, columns, rows, true, out);
    }

    static void writeObjects(
            String name, List<Column> columns, Iterator<@Nullable String[]> rows, boolean array, OutputStream out)
            throws IOException {
        List<SerializedString> keys = columns.stream()
                .map(column -> new SerializedString(column.name()))
                .toList();
        List<ValueKind> kinds = ValueKind.of(columns);
        try (JsonGenerator json = JSON.createGenerator(out)) {
            json.writeRaw(array ? "[\n" : "");
            while (rows.hasNext()) {
                @Nullable String[] row = rows.next();
                json.writeStartObject();
                for (int column = 0; column < row.length; column++) {
                    json.writeFieldName(keys.get(column));
                    try {
                        writeValue(json, kinds.get(column), row[column]);
                    } catch (JsonProcessingException e) {
                        throw new Failure(
                                FormatError.VALUE_DOES_NOT_FIT,
                                "Column '%s' of '%s' has the type json, but a value that can't be read as JSON; cast the column to text"
                                        .formatted(columns.get(column).name(), name));
                    }
                }
                json.writeEndObject();
                json.writeRaw(array && rows.hasNext() ? ",\n" : "\n");
            }
            json.writeRaw(array ? "]\n" : "");
        }
    }

    private static void writeValue(JsonGenerator json, ValueKind kind, @Nullable String value) throws IOException {
        if (value == null) {
            json.writeNull();
            return;
        }
        switch (kind) {
            case BOOLEAN -> writeBare(json, value, Spellings.isBoolean(value));
            case SMALLINT, INTEGER, BIGINT, DECIMAL, REAL, DOUBLE -> writeBare(json, value, Spellings.isNumber(value));
            case TIMESTAMP, INSTANT ->
                json.writeString(
                        Spellings.isTimestamp(value) ? value.replace(' ', 'T').replace("+00", "Z") : value);
            case JSON -> embed(json, value);
            case DATE, TIME, BINARY, TEXT -> json.writeString(value);
        }
    }

    private static void writeBare(JsonGenerator json, String value, boolean allowed) throws IOException {
        if (allowed) {
            json.writeRawValue(value);
        } else {
            json.writeString(value);
        }
    }

    /** Token by token, so that line breaks go and numbers stay as they are spelled. A second value fails in the generator. */
    private static void embed(JsonGenerator json, String document) throws IOException {
        try (JsonParser parser = JSON.createParser(document)) {
            if (document.isBlank()) {
                throw new JsonParseException(parser, "No value");
            }
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isNumeric()) {
                    json.writeNumber(parser.getText());
                } else {
                    json.copyCurrentEvent(parser);
                }
            }
        }
    }
}
