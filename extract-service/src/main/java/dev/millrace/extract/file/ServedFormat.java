package dev.millrace.extract.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.connectors.http.Download;
import dev.millrace.extract.file.format.FileError;
import dev.millrace.extract.file.format.Formats;
import dev.millrace.extract.file.format.Origin;
import dev.millrace.extract.file.format.Reading;
import dev.millrace.extract.file.format.SourceFile;
import dev.millrace.extract.file.format.Table;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.extract.SourceFormat;
import dev.millrace.model.failure.Failure;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.input.ObservableInputStream;

/** The format of an HTTP extract, which every page must have. Servers send errors and sign-in pages with status 200, too. */
final class ServedFormat {
    private static final Pattern ATTACHMENT = Pattern.compile("filename\\*?=\"?([^\";]+)", Pattern.CASE_INSENSITIVE);
    private static final Pattern ASKS_FOR_CSV = Pattern.compile("(?i)(/|(format|type|output)=)csv([?&]|$)");
    private static final Set<String> DATA_EXTENSIONS =
            Set.of("csv", "tsv", "txt", "json", "jsonl", "ndjson", "xlsx", "parquet", "zip", "gz");

    /** By a word in a media type, in the order in which they are tried. */
    private static final List<Map.Entry<String, String>> EXTENSIONS = List.of(
            Map.entry("ndjson", "jsonl"),
            Map.entry("jsonl", "jsonl"),
            Map.entry("json", "json"),
            Map.entry("csv", "csv"),
            Map.entry("tab-separated", "csv"),
            Map.entry("spreadsheetml", "xlsx"),
            Map.entry("parquet", "parquet"),
            Map.entry("gzip", "gz"),
            Map.entry("zip", "zip"),
            Map.entry("html", "html"),
            Map.entry("xml", "xml"));

    private static final int START_BYTES = 256;
    private static final String BLANK = "(?:\\xef\\xbb\\xbf)?\\s*";
    private static final Pattern JSON = Pattern.compile(BLANK + "(\\[\\s*)?(\\{\\s*[\"}]|]\\s*$)");
    private static final Pattern MARKUP =
            Pattern.compile(BLANK + "(?i)<([!?]|(html|head|body|h1|p|div|br|errors?)[\\s/>])");

    private final String fileName;
    private final SourceFormat options;
    private final Download first;
    private final boolean onePage;

    /** Goes by what was asked for: the path's own name, else {@code Accept} or the query. Then by what the server says. */
    ServedFormat(String path, Download first, SourceFormat options, boolean onePage) {
        this.options = options;
        this.first = first;
        this.onePage = onePage;
        Stream<String> suggested = ATTACHMENT
                .matcher(first.header("Content-Disposition"))
                .results()
                .map(match -> nameIn(match.group(1)));
        boolean asksForCsv = ASKS_FOR_CSV.matcher(path).find()
                || (!first.accepted().contains(",")
                        && extensionOf(first.accepted()).equals("csv"));
        String served = extensionOf(first.mediaType());
        Optional<String> packed = Optional.of(served).filter(Set.of("gz", "zip")::contains);
        String unnamed = served.isEmpty() || served.equals("html") || asksForCsv ? packed.orElse("csv") : served;
        fileName = Stream.concat(Stream.of(nameIn(path)), suggested)
                .filter(name -> DATA_EXTENSIONS.contains(SourceFile.extensionOf(name)))
                .findFirst()
                .orElse("answer." + unnamed);
    }

    static String nameIn(String path) {
        return path.replaceFirst("[?#].*", "").replaceFirst(".*/", "");
    }

    List<Table> read(Download page, InputStream answer, Origin origin, Reading reading) throws IOException {
        List<Table> tables = parse(page, answer, origin, reading);
        if (mustBeLast(page) && !reading.isFull(tables)) {
            FurtherPages.refuse(
                    page,
                    tables.stream().mapToLong(table -> table.dataset().rows()).sum(),
                    page.equals(first),
                    origin);
        }
        return tables;
    }

    private boolean mustBeLast(Download page) {
        return !onePage && page.next().isEmpty();
    }

    private List<Table> parse(Download page, InputStream answer, Origin origin, Reading reading) throws IOException {
        InputStream body = new BufferedInputStream(answer);
        body.mark(START_BYTES);
        String start = new String(body.readNBytes(START_BYTES), ISO_8859_1);
        body.reset();
        String served = extensionOf(page.mediaType());
        if (MARKUP.matcher(start).lookingAt() || (served.equals("html") && options.type() == null)) {
            throw refusal(origin, "a web page or XML, perhaps for signing in");
        }
        if (is(SourceFormat.Type.CSV, "csv", "tsv", "txt")) {
            if (JSON.matcher(start).lookingAt() || (isForeignToCsv(served) && options.type() == null)) {
                throw refusal(origin, "%s, not CSV".formatted(served.equals("xml") ? "XML" : "JSON"));
            }
            return csv(page, page.isUnframed() ? endingInALineBreak(body) : body, origin, reading);
        }
        if (is(SourceFormat.Type.JSON, "json")) {
            return json(page, body, origin, reading);
        }
        return read(
                body,
                origin,
                is(SourceFormat.Type.JSONL, "jsonl", "ndjson") ? decoding(page, origin, reading) : reading);
    }

    /** A line such as "Quota used up" would pass for the header of a table with no rows. */
    private List<Table> csv(Download page, InputStream body, Origin origin, Reading reading) {
        List<Table> tables = read(body, origin, decoding(page, origin, reading));
        Dataset rows = tables.get(0).dataset();
        String served = extensionOf(page.mediaType());
        if (rows.rows() == 0 && !served.equals("csv") && (rows.columns().size() == 1 || isForeignToCsv(served))) {
            throw refusal(origin, "one line of text that the server does not call CSV, perhaps an error");
        }
        return tables;
    }

    private List<Table> json(Download page, InputStream body, Origin origin, Reading reading) throws IOException {
        Path copy = Files.createTempFile(reading.execution().scratch(), "answer-", "");
        try {
            Files.copy(body, copy, StandardCopyOption.REPLACE_EXISTING);
            ServedJson.of(copy).ifPresent(json -> {
                json.refuseError(origin);
                if (mustBeLast(page) && !".".equals(options.records())) {
                    json.refuseFurtherPages(origin, page.equals(first));
                }
                if (options.records() == null) {
                    json.refuseLoneRow(origin);
                }
            });
            return Formats.read(
                    new SourceFile(origin, fileName, () -> Files.newInputStream(copy), Optional.of(copy)),
                    decoding(page, origin, reading));
        } finally {
            Files.delete(copy);
        }
    }

    private List<Table> read(InputStream body, Origin origin, Reading reading) {
        return Formats.read(new SourceFile(origin, fileName, () -> body, Optional.empty()), reading);
    }

    private boolean is(SourceFormat.Type type, String... extensions) {
        String extension = SourceFile.extensionOf(fileName);
        return options.type() == null
                ? List.of(extensions).contains(extension)
                : options.type() == type && !Set.of("gz", "zip").contains(extension);
    }

    private Reading decoding(Download page, Origin origin, Reading reading) {
        // UTF-8 reads all that these do, and servers that guess often name them wrongly.
        Optional<String> charset = page.charset().filter(name -> !name.matches("(?i)(us-)?ascii|binary"));
        if (charset.isEmpty() || options.encoding() != null) {
            return reading;
        }
        try {
            return reading.inEncoding(Charset.forName(charset.get()));
        } catch (IllegalArgumentException unknown) {
            throw origin.failure(
                    FileError.INVALID_ENCODING,
                    "the server names the charset '%s', which is not known; set format.encoding"
                            .formatted(charset.get()));
        }
    }

    private static InputStream endingInALineBreak(InputStream body) {
        return new ObservableInputStream(body, new ObservableInputStream.Observer() {
            private int last = '\n';

            @Override
            public void data(byte[] bytes, int offset, int length) {
                data(bytes[offset + length - 1]);
            }

            @Override
            public void data(int value) {
                last = value;
            }

            /** UTF-16 ends a line with a zero byte. */
            @Override
            public void finished() throws IOException {
                if (last != '\n' && last != '\r' && last != 0) {
                    throw new EOFException("the answer has no Content-Length, and ends within a line");
                }
            }
        });
    }

    private static boolean isForeignToCsv(String extension) {
        return Set.of("json", "jsonl", "xml", "html").contains(extension);
    }

    private static String extensionOf(String mediaType) {
        return EXTENSIONS.stream()
                .filter(each -> mediaType.contains(each.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("");
    }

    private static Failure refusal(Origin origin, String what) {
        return origin.failure(
                FileError.UNSUPPORTED_FILE,
                "the answer is %s; check the path and the headers, or set format.type if it is data after all"
                        .formatted(what));
    }
}
