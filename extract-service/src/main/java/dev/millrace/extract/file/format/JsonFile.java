package dev.millrace.extract.file.format;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON objects, one a line or in an array, perhaps under a key. Each key is a column, so a key that first appears far down has the file
 * read a second time. Numbers keep their spelling, and nested values stay JSON.
 */
final class JsonFile {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Limits.CELL_CHARS)
                    .maxNumberLength(Limits.CELL_CHARS)
                    .maxNestingDepth(Limits.JSON_DEPTH)
                    .maxNameLength(Limits.CELL_CHARS)
                    .build())
            .build();

    private static final int SAMPLED_OBJECTS = 1000;

    private final Origin origin;
    private final Path file;
    private final Reading reading;
    private final List<Column> columns = new ArrayList<>();
    private final Map<String, Integer> byExactKey = new HashMap<>();
    private final Map<String, Integer> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private long line;

    private String path;

    private interface Pass {
        void over(JsonParser parser) throws IOException;
    }

    private JsonFile(Origin origin, Path file, Reading reading) {
        this.origin = origin;
        this.file = file;
        this.reading = reading;
        path = requireNonNullElse(reading.format().records(), JsonRecords.ROOT);
    }

    /** @param lines whether the file is known to have a row a line, so that a lone object is one too */
    static Table read(Origin origin, Path file, boolean lines, Reading reading) throws IOException {
        JsonFile json = new JsonFile(origin, file, reading);
        if (!lines && reading.format().records() == null) {
            json.parse(parser -> json.path = JsonRecords.pathOf(origin, parser));
        }
        json.forEachObject(Math.min(SAMPLED_OBJECTS, reading.rowLimit()), json::findColumns);
        Dataset rows = json.store()
                .or(json::store)
                .orElseThrow(() -> new Failure(CommonError.UNAVAILABLE, origin.name() + " changed while it was read"));
        return new Table(origin, rows);
    }

    /** Gives nothing if the file has more columns than were known. They all are afterwards. */
    private Optional<Dataset> store() {
        int known = columns.size();
        Typing typing = new Typing(origin, columns, reading);
        Dataset rows = reading.storeRows(
                origin,
                typing.columns(),
                out -> forEachObject(reading.rowLimit(), parser -> {
                    if (known == 0 || columns.size() > known) {
                        findColumns(parser);
                    } else {
                        out.write(row(parser, typing));
                    }
                }));
        if (columns.size() > known) {
            reading.discard(rows);
            return Optional.empty();
        }
        return Optional.of(new Dataset(typing.judgedColumns(), rows.parts()));
    }

    private void forEachObject(long most, JsonRecords.Visitor objects) throws IOException {
        parse(all -> new JsonRecords(origin, all, most, parser -> {
                    reading.execution().checkActive();
                    line = parser.currentTokenLocation().getLineNr();
                    objects.read(parser);
                    line = 0;
                })
                .visit(path));
    }

    private void parse(Pass pass) throws IOException {
        line = 0;
        try (InputStream in = Files.newInputStream(file);
                JsonParser parser =
                        JSON.createParser(Text.of(in, reading.format()).reader())) {
            try {
                pass.over(parser);
            } catch (StreamConstraintsException e) {
                throw parser.getParsingContext().getNestingDepth() > Limits.JSON_DEPTH
                        ? Limits.tooDeep(origin, parser.currentLocation().getLineNr())
                        : Limits.tooLong(origin, Math.max(1, line));
            }
        } catch (JsonProcessingException e) {
            long at =
                    line > 0 || e.getLocation() == null ? line : e.getLocation().getLineNr();
            if (e.getOriginalMessage().contains("code 0)")) {
                throw Text.undecodable(origin, at);
            }
            throw origin.failure(
                    FileError.MALFORMED_RECORD,
                    at,
                    "it is not valid JSON (%s); write one whole object a line, or one array of objects"
                            .formatted(e.getOriginalMessage().split(":| \\(start marker| \\(for ", 2)[0]));
        }
    }

    private void findColumns(JsonParser parser) throws IOException {
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            columnOf(key);
            skipValue(parser);
        }
    }

    private static void skipValue(JsonParser parser) throws IOException {
        parser.nextToken();
        parser.skipChildren();
    }

    private int columnOf(String key) {
        Integer index = byExactKey.get(key);
        if (index == null) {
            index = byName.computeIfAbsent(key.strip(), this::addColumn);
            byExactKey.put(key, index);
        }
        return index;
    }

    private int addColumn(String name) {
        if (name.isEmpty()) {
            throw origin.failure(FileError.INVALID_HEADER, line, "a key is empty; give it a name");
        }
        new Line(line, new String[] {name}).check(origin);
        columns.add(Column.text(name));
        Limits.checkColumns(columns.size(), origin, line);
        return columns.size() - 1;
    }

    private @Nullable String[] row(JsonParser parser, Typing typing) throws IOException {
        @Nullable String[] cells = new String[columns.size()];
        boolean[] given = new boolean[cells.length];
        boolean[] numbers = new boolean[cells.length];
        long chars = 0;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            int index = columnOf(key);
            if (index >= cells.length) {
                skipValue(parser);
                continue;
            }
            if (given[index]) {
                throw origin.failure(
                        FileError.INVALID_HEADER,
                        line,
                        "the key '%s' is repeated (letter case does not count); rename one".formatted(key));
            }
            given[index] = true;
            String value = value(parser);
            cells[index] = value;
            numbers[index] = parser.currentToken().isNumeric();
            chars += value == null ? 0 : value.length();
            if (chars > Limits.ROW_CHARS) {
                throw Limits.tooLong(origin, line);
            }
        }
        new Line(line, cells).check(origin);
        return typing.convert(cells, index -> numbers[index], line);
    }

    private @Nullable String value(JsonParser parser) throws IOException {
        JsonToken token = parser.nextToken();
        if (token == JsonToken.VALUE_NULL) {
            return null;
        }
        String text = token.isStructStart() ? nested(parser) : parser.getText();
        for (int at = 0; at < text.length(); at++) {
            if (Character.isSurrogate(text.charAt(at)) && !Character.isSupplementaryCodePoint(text.codePointAt(at++))) {
                throw origin.failure(
                        FileError.INVALID_ENCODING, line, "a \\u escape gives half a character; complete or remove it");
            }
        }
        return text;
    }

    private String nested(JsonParser parser) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = JSON.createGenerator(text)) {
            do {
                if (parser.currentToken().isNumeric()) {
                    copy.writeNumber(parser.getText());
                } else {
                    copy.copyCurrentEvent(parser);
                }
                if (text.getBuffer().length() > Limits.CELL_CHARS) {
                    throw Limits.tooLong(origin, line);
                }
            } while (!copy.getOutputContext().inRoot() && parser.nextToken() != null);
        }
        return text.toString();
    }
}
