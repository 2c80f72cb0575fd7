package dev.millrace.extract.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.millrace.connectors.http.HttpError;
import dev.millrace.extract.file.format.FileError;
import dev.millrace.extract.file.format.Origin;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BOMInputStream;

/** What a JSON answer says of itself: that it is an error, or how it pages. */
final class ServedJson {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();
    private static final Pattern ERROR = Pattern.compile("errors?|error(message|msg|code|description)|errcode");
    private static final Pattern MESSAGE = Pattern.compile("message|detail|title");
    private static final Pattern WORD_OF_AN_ERROR =
            Pattern.compile("error.*|message|details?|code|status(code)?|title|type|instance|fields");

    /** A longer list is data, not errors. */
    private static final int SHORT_LIST = 10;

    private final JsonParser parser;

    /** At any depth, but not within lists. */
    private final List<AnswerField> fields = new ArrayList<>();

    /** Those of a lone object, or of the objects in a short list. */
    private final List<AnswerField> top = new ArrayList<>();

    private boolean loneObject;
    private boolean holdsRows;
    private long longestList;

    private ServedJson(JsonParser parser) {
        this.parser = parser;
    }

    /** Says nothing of several documents, or of broken JSON, which is left to the reader. */
    static Optional<ServedJson> of(Path file) throws IOException {
        // Only ASCII is looked at, and this charset takes any byte.
        try (InputStream in = BOMInputStream.builder().setPath(file).get();
                JsonParser parser = JSON.createParser(new InputStreamReader(in, ISO_8859_1))) {
            ServedJson json = new ServedJson(parser);
            return json.read() ? Optional.of(json) : Optional.empty();
        } catch (JsonProcessingException leftToTheReader) {
            return Optional.empty();
        }
    }

    void refuseError(Origin origin) {
        boolean nothingElse = top.stream()
                .allMatch(field -> WORD_OF_AN_ERROR.matcher(field.word()).matches());
        top.stream()
                .filter(field -> loneObject
                        ? reportsError(field)
                                || (nothingElse && MESSAGE.matcher(field.word()).matches())
                        : nothingElse && (reportsError(field) || field.word().equals("message")))
                .findFirst()
                .ifPresent(field -> {
                    throw new Failure(
                            HttpError.HTTP_REFUSED,
                            "%s: the answer reports an error under '%s'; check the path and the headers, or set format.type to jsonl if that object is a row"
                                    .formatted(origin.name(), field.key()));
                });
    }

    void refuseFurtherPages(Origin origin, boolean first) {
        if (holdsRows) {
            FurtherPages.refuse(fields, longestList, first, origin);
        }
    }

    /** An error may have any keys, and so may an answer that says there is nothing. */
    void refuseLoneRow(Origin origin) {
        if (loneObject && !holdsRows && !top.isEmpty()) {
            throw origin.failure(
                    FileError.AMBIGUOUS_FILE,
                    "the answer is one object with no list of rows, perhaps an error; check the path and the headers, or set format.records to \".\" if that object is the row");
        }
    }

    private static boolean reportsError(AnswerField field) {
        return switch (field.word()) {
            case "ok", "success" -> field.value().equals("false");
            case "status" -> field.value().equalsIgnoreCase("error");
            default -> field.isSet() && ERROR.matcher(field.word()).matches();
        };
    }

    /** Whether the answer is one object, or one short list of them. */
    private boolean read() throws IOException {
        JsonToken start = parser.nextToken();
        loneObject = start == JsonToken.START_OBJECT;
        if (loneObject) {
            top.addAll(readObject());
        } else if (start == JsonToken.START_ARRAY) {
            for (int index = 0; index <= SHORT_LIST && parser.nextToken() == JsonToken.START_OBJECT; index++) {
                top.addAll(readFlat());
            }
        }
        return parser.nextToken() == null;
    }

    /** Gives the object's own fields. */
    private List<AnswerField> readObject() throws IOException {
        List<AnswerField> own = new ArrayList<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            String value = parser.getText();
            boolean empty = token == JsonToken.START_OBJECT
                    ? readObject().stream().noneMatch(AnswerField::isSet)
                    : token == JsonToken.START_ARRAY && readList(key) == 0;
            own.add(new AnswerField(key, key, empty ? "" : value));
        }
        fields.addAll(own);
        return own;
    }

    /** Gives its length. */
    private long readList(String key) throws IOException {
        boolean links = key.matches("(?i)_?links?");
        long length = 0;
        for (; parser.nextToken() != JsonToken.END_ARRAY; length++) {
            boolean object = parser.currentToken() == JsonToken.START_OBJECT;
            holdsRows |= object;
            if (links && object) {
                readFlat().stream()
                        .filter(field -> field.word().matches("rel(ation)?")
                                && field.value().equalsIgnoreCase("next"))
                        .forEach(next -> fields.add(new AnswerField(key, next.value(), "[")));
            }
            parser.skipChildren();
        }
        holdsRows |= length == 0;
        longestList = Math.max(longestList, links ? 0 : length);
        return length;
    }

    /** Passes over what is nested in the object. */
    private List<AnswerField> readFlat() throws IOException {
        List<AnswerField> own = new ArrayList<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            own.add(new AnswerField(key, key, parser.getText()));
            parser.skipChildren();
        }
        return own;
    }
}
