package dev.millrace.extract.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.millrace.connectors.http.HttpError;
import dev.millrace.extract.file.format.Origin;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.input.BOMInputStream;

/** Finds out whether an answer that is one JSON object says of itself that it is an error, or that there are more pages. */
final class ServedJson {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();
    private static final Pattern NEXT =
            Pattern.compile("(odata)?next(page|records)?(link|url|uri|href|token|cursor|offset)?");
    private static final Pattern HAS_MORE = Pattern.compile("has(more|next)(pages?)?|more");
    private static final Set<String> WORDS_OF_AN_ERROR =
            Set.of("message", "detail", "code", "status", "statuscode", "title", "type", "instance");
    private static final Set<String> NOTHING = Set.of("", "null", "false", "0");

    private final List<Field> fields = new ArrayList<>();

    /** @param value as text; for a list or an object, its bracket, or nothing if it is empty */
    private record Field(String key, boolean atTop, boolean list, String value) {
        String word() {
            return key.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
        }

        boolean isSet() {
            return !NOTHING.contains(value);
        }
    }

    private ServedJson() {}

    static void requireData(Path file, Origin origin, boolean linksOn) throws IOException {
        ServedJson json = new ServedJson();
        // Only ASCII is looked at, and this charset takes any byte.
        try (InputStream in = BOMInputStream.builder().setPath(file).get();
                JsonParser parser = JSON.createParser(new InputStreamReader(in, ISO_8859_1))) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return;
            }
            json.readObject(parser, true);
            if (parser.nextToken() != null) {
                return;
            }
        } catch (JsonProcessingException leftToTheReader) {
            return;
        }
        json.error().ifPresent(key -> {
            throw new Failure(
                    HttpError.HTTP_REFUSED,
                    "%s: the answer reports an error under '%s'; check the path and the headers, or set format.type to jsonl if that object is a row"
                            .formatted(origin.name(), key));
        });
        json.more().filter(key -> !linksOn).ifPresent(key -> {
            throw new Failure(
                    HttpError.HTTP_INCOMPLETE,
                    "%s: the answer says under '%s' that there is more, and has no Link header that leads there; ask for a page that holds all the rows"
                            .formatted(origin.name(), key));
        });
    }

    private void readObject(JsonParser parser, boolean atTop) throws IOException {
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            String value = parser.getText();
            boolean empty = false;
            if (token == JsonToken.START_OBJECT) {
                int before = fields.size();
                readObject(parser, false);
                empty = fields.subList(before, fields.size()).stream().noneMatch(Field::isSet);
            } else if (token == JsonToken.START_ARRAY) {
                empty = true;
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    empty = false;
                    parser.skipChildren();
                }
            }
            fields.add(new Field(key, atTop, token == JsonToken.START_ARRAY, empty ? "" : value));
        }
    }

    private Optional<String> error() {
        List<Field> top = fields.stream().filter(Field::atTop).toList();
        boolean nothingElse = top.stream().allMatch(field -> WORDS_OF_AN_ERROR.contains(field.word()));
        return top.stream()
                .filter(field -> switch (field.word()) {
                    case "error", "errors", "errormessage" -> field.isSet();
                    case "ok", "success" -> field.value().equals("false");
                    case "status" -> field.value().equalsIgnoreCase("error");
                    case "message", "detail", "title" -> nothingElse;
                    default -> false;
                })
                .map(Field::key)
                .findFirst();
    }

    /** Some APIs give a cursor with the last page too, so a plain yes or no counts first. */
    private Optional<String> more() {
        if (fields.stream().noneMatch(Field::list)) {
            return Optional.empty();
        }
        return named(HAS_MORE)
                .findFirst()
                .or(() -> named(NEXT).filter(Field::isSet).findFirst())
                .filter(Field::isSet)
                .map(Field::key);
    }

    private Stream<Field> named(Pattern name) {
        return fields.stream().filter(field -> name.matcher(field.word()).matches());
    }
}
