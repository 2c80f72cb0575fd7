package dev.millrace.lookup.index;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A batch of keys, and the column to give for each.
 *
 * @param all whether each key gets a list of all its matches, and not only the first
 */
record LookupRequest(String select, List<String> by, PackedRows keys, boolean all) {
    static final int MAX_KEYS = 100_000;

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    /** Reads token by token, because binding a batch to objects would cost more than answering it. */
    static LookupRequest parse(String body) {
        try (JsonParser in = JSON.createParser(body)) {
            return read(in);
        } catch (JsonProcessingException e) {
            throw invalid("", "INVALID_JSON", "The body is not valid JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }

    private static LookupRequest read(JsonParser in) throws IOException {
        String select = null;
        List<String> by = null;
        PackedRows keys = null;
        boolean all = false;
        expect(in.nextToken() == JsonToken.START_OBJECT, "", "Send an object with 'select', 'by' and 'keys'");
        for (String field = in.nextFieldName(); field != null; field = in.nextFieldName()) {
            JsonToken value = in.nextToken();
            switch (field) {
                case "select" -> select = name(in, field);
                case "by" -> by = names(in);
                case "keys" -> keys = keys(in);
                case "all" -> {
                    expect(value.isBoolean(), field, "'all' is true or false");
                    all = in.getBooleanValue();
                }
                default -> throw invalid(field, "UNKNOWN_FIELD", "A lookup has the fields select, by, keys and all");
            }
        }
        expect(in.nextToken() == null, "", "Send one object, and nothing after it");
        LookupRequest request =
                new LookupRequest(required(select, "select"), required(by, "by"), required(keys, "keys"), all);
        expect(
                request.keys.count() == 0 || request.keys.columns() == request.by.size(),
                "keys",
                "Each key needs one value for each column in 'by'");
        return request;
    }

    private static String name(JsonParser in, String field) throws IOException {
        expect(in.hasToken(JsonToken.VALUE_STRING), field, "Give a column's name, in quotes");
        return in.getText();
    }

    private static List<String> names(JsonParser in) throws IOException {
        if (!in.isExpectedStartArrayToken()) {
            return List.of(name(in, "by"));
        }
        List<String> names = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            names.add(name(in, "by"));
        }
        expect(!names.isEmpty(), "by", "Name at least one column");
        expect(new HashSet<>(names).size() == names.size(), "by", "Name each column once");
        return names;
    }

    private static PackedRows keys(JsonParser in) throws IOException {
        expect(in.isExpectedStartArrayToken(), "keys", "Give a list of keys, as in [[\"a\"], [\"b\"]]");
        PackedRows.Builder keys = null;
        List<byte @Nullable []> key = new ArrayList<>();
        for (int index = 0; in.nextToken() != JsonToken.END_ARRAY; index++) {
            if (index == MAX_KEYS) {
                throw new Failure(CommonError.TOO_LARGE, "A batch holds at most 100,000 keys; send several");
            }
            readKey(in, index, key);
            keys = keys == null ? new PackedRows.Builder(key.size()) : keys;
            if (key.isEmpty() || key.size() != keys.columns()) {
                throw invalid(
                        "keys[" + index + "]", "INVALID_VALUE", "Each key needs one value for each column in 'by'");
            }
            key.forEach(keys::add);
        }
        return requireNonNullElse(keys, new PackedRows.Builder(1)).build();
    }

    /** A key of one value may stand without brackets. */
    private static void readKey(JsonParser in, int index, List<byte @Nullable []> key) throws IOException {
        key.clear();
        if (!in.isExpectedStartArrayToken()) {
            key.add(value(in, index));
            return;
        }
        while (in.nextToken() != JsonToken.END_ARRAY) {
            key.add(value(in, index));
        }
    }

    /** A number or a boolean counts as the text that it is written with. */
    private static byte @Nullable [] value(JsonParser in, int index) throws IOException {
        if (!in.currentToken().isScalarValue()) {
            throw invalid("keys[" + index + "]", "INVALID_VALUE", "A key's values are text, numbers or null");
        }
        return in.hasToken(JsonToken.VALUE_NULL) ? null : utf8(in.getText());
    }

    /** Half of a surrogate pair is in no table, so it counts as null. Encoding it would give a question mark, which may be. */
    private static byte @Nullable [] utf8(String text) {
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                return null;
            }
            i += Character.charCount(point);
        }
        return text.getBytes(UTF_8);
    }

    private static void expect(boolean holds, String field, String advice) {
        if (!holds) {
            throw invalid(field, "INVALID_VALUE", advice);
        }
    }
}
