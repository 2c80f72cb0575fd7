package dev.millrace.lookup.index;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** Writes {@code {"values": [...]}}, with one entry for each key. */
final class LookupReply {
    static final int MAX_BYTES = 64 * 1024 * 1024;

    private static final JsonFactory JSON = new JsonFactory();

    private final PackedRows rows;
    private final int column;
    private final Cell cell = new Cell();
    private final ByteArrayOutputStream out;

    private LookupReply(PackedRows rows, int column, int keys) {
        this.rows = rows;
        this.column = column;
        out = new ByteArrayOutputStream(16 * (keys + 1));
    }

    static byte[] to(LookupRequest request, KeyIndex index, int column) {
        int[] matches = index.firstMatches(request.keys());
        LookupReply reply = new LookupReply(index.rows(), column, matches.length);
        try (JsonGenerator json = JSON.createGenerator(reply.out)) {
            json.writeStartObject();
            json.writeArrayFieldStart("values");
            for (int first : matches) {
                if (request.all()) {
                    reply.writeList(index.allMatches(first).toArray(), json);
                } else {
                    reply.writeValue(first, json);
                }
            }
            json.writeEndArray();
            json.writeEndObject();
        } catch (IOException e) {
            throw Failure.of(e);
        }
        return reply.out.toByteArray();
    }

    static void checkSize(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new Failure(
                    CommonError.TOO_LARGE,
                    "The matches come to more than 64 MB; send fewer keys, or read the table with SQL");
        }
    }

    private void writeList(int[] addresses, JsonGenerator json) throws IOException {
        json.writeStartArray();
        for (int address : addresses) {
            writeValue(address, json);
        }
        json.writeEndArray();
    }

    private void writeValue(int address, JsonGenerator json) throws IOException {
        if (address == KeyIndex.NO_ROW) {
            json.writeNull();
        } else {
            rows.read(address, column, cell).writeTo(json);
            checkSize(out.size());
        }
    }
}
