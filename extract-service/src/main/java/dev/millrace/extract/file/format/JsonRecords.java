package dev.millrace.extract.file.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Finds the objects that are a JSON file's rows, in one pass over it. */
final class JsonRecords {
    /** The path of the document itself. */
    static final String ROOT = ".";

    private static final int KEYS_SHOWN = 20;

    private final Origin origin;
    private final JsonParser parser;
    private final Visitor visitor;
    private long room;

    interface Visitor {
        /** Reads an object from its start to its end. */
        void read(JsonParser parser) throws IOException;
    }

    /** @param most the rows after which to stop */
    JsonRecords(Origin origin, JsonParser parser, long most, Visitor visitor) {
        this.origin = origin;
        this.parser = parser;
        this.visitor = visitor;
        room = most;
    }

    /** The path to the rows where none is given. Throws if a lone object may be one row as well as the wrapping of many. */
    static String pathOf(Origin origin, JsonParser parser) throws IOException {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            return ROOT;
        }
        List<String> lists = new ArrayList<>();
        String wrapper = null;
        int keys = 0;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            keys++;
            wrapper = findLists(parser, key, lists) ? key : null;
        }
        if (parser.nextToken() != null) {
            return ROOT;
        }
        if (keys == 1 && wrapper != null) {
            return wrapper;
        }
        if (lists.isEmpty()) {
            return ROOT;
        }
        throw origin.failure(
                FileError.AMBIGUOUS_FILE,
                "it is one object that holds a list; set format.records to %s if the rows are in it, or to \".\" if the object is one row"
                        .formatted(String.join(" or ", lists)));
    }

    /** Passes the next value, and adds the paths of its lists of objects, empty ones too. Tells whether it is itself one. */
    private static boolean findLists(JsonParser parser, String path, List<String> lists) throws IOException {
        JsonToken start = parser.nextToken();
        if (start == JsonToken.START_OBJECT) {
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                findLists(parser, path + "." + key, lists);
            }
        }
        if (start != JsonToken.START_ARRAY) {
            return false;
        }
        boolean empty = true;
        boolean objects = false;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            empty = false;
            objects |= parser.currentToken() == JsonToken.START_OBJECT;
            parser.skipChildren();
        }
        if ((objects || empty) && lists.size() < KEYS_SHOWN) {
            lists.add(path);
        }
        return objects || empty;
    }

    /** Visits the rows at the path, in each of the file's documents. */
    void visit(String path) throws IOException {
        while (room > 0 && parser.nextToken() != null) {
            forEachObject(path.equals(ROOT) ? this::visitRow : object -> descend(path));
        }
    }

    /** The current value is one object, or a list of them. */
    private void forEachObject(Visitor objects) throws IOException {
        boolean list = parser.currentToken() == JsonToken.START_ARRAY;
        if (!list) {
            objects.read(atObject());
        }
        while (list && room > 0 && parser.nextToken() != JsonToken.END_ARRAY) {
            objects.read(atObject());
        }
    }

    private JsonParser atObject() {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw origin.failure(
                    FileError.MALFORMED_RECORD,
                    parser.currentTokenLocation().getLineNr(),
                    "it is no JSON object; write each row as {\"column\": value}, or set format.records to where the rows are");
        }
        return parser;
    }

    private void visitRow(JsonParser atStart) throws IOException {
        visitor.read(atStart);
        room--;
    }

    /** A key may itself hold dots, as {@code @odata.value} does. */
    private void descend(String path) throws IOException {
        long line = parser.currentTokenLocation().getLineNr();
        List<String> others = new ArrayList<>();
        boolean found = false;
        while (room > 0 && parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            JsonToken value = parser.nextToken();
            if (path.equals(key)) {
                found = true;
                forEachObject(this::visitRow);
            } else if (path.startsWith(key + ".") && value.isStructStart()) {
                found = true;
                forEachObject(object -> descend(path.substring(key.length() + 1)));
            } else {
                parser.skipChildren();
                if (others.size() < KEYS_SHOWN) {
                    others.add(key);
                }
            }
        }
        if (!found) {
            throw origin.failure(
                    FileError.MALFORMED_RECORD,
                    line,
                    "the object has no '%s', which format.records names; correct that, going by its keys %s"
                            .formatted(path, others));
        }
    }
}
