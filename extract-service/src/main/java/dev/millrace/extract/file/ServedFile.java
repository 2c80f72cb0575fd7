package dev.millrace.extract.file;

import dev.millrace.connectors.http.Download;
import dev.millrace.connectors.http.HttpEndpoint;
import dev.millrace.connectors.http.HttpError;
import dev.millrace.connectors.http.Throttled;
import dev.millrace.extract.file.format.FileError;
import dev.millrace.extract.file.format.Origin;
import dev.millrace.extract.file.format.Reading;
import dev.millrace.extract.file.format.Table;
import dev.millrace.model.extract.HttpExtract;
import dev.millrace.model.extract.IfMissing;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameters;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** One extract from an HTTP connection: an answer, and the pages that its {@code Link} header leads to. */
final class ServedFile {
    private static final int MOST_PAGES = 10_000;

    private final HttpEndpoint endpoint;
    private final Reading reading;
    private final Origin origin;
    private final boolean onePage;

    private ServedFile(HttpEndpoint endpoint, Reading reading, Origin origin, boolean onePage) {
        this.onePage = onePage;
        this.endpoint = endpoint;
        this.reading = reading;
        this.origin = origin;
    }

    static Stacked read(HttpExtract extract, HttpEndpoint endpoint, Parameters parameters, Reading reading) {
        String path = parameters.fill(extract.http(), HttpEndpoint::escape);
        Origin origin = Origin.of(parameters.masked().fill(extract.http(), UnaryOperator.identity()));
        Map<String, String> headers = new LinkedHashMap<>();
        extract.headers().forEach((name, value) -> headers.put(name, parameters.fill(value, UnaryOperator.identity())));
        if (ServedFormat.nameIn(path).endsWith(".gz")) {
            // Some servers call a .gz file's own packing its content encoding, which the client would then undo.
            headers.put("Accept-Encoding", "identity");
        }
        boolean onePage = Boolean.TRUE.equals(extract.onePage());
        ServedFile served = new ServedFile(endpoint, reading, origin, onePage);
        Download first;
        try {
            first = served.fetch(origin, () -> endpoint.get(path, headers));
        } catch (Failure e) {
            if (e.code() == HttpError.HTTP_NOT_FOUND && extract.ifMissing() == IfMissing.SKIP) {
                return Stacked.skipped("connection '%s' has no %s".formatted(extract.connection(), origin.name()));
            }
            throw e;
        }
        ServedFormat format = new ServedFormat(path, first, reading.format(), onePage);
        // Pages are small, and a part has a cost of its own in the store and in every later stage.
        Reading into = first.next().isPresent() ? reading.inScratch() : reading;
        List<Table> pages = served.pages(first, format, into);
        if (pages.isEmpty()) {
            return noContent(origin, extract.ifMissing());
        }
        Stacked rows = Stacked.of(pages, into, extract.ifMissing());
        return first.next().isPresent() ? rows.inOnePart(into, reading, origin) : rows;
    }

    private List<Table> pages(Download first, ServedFormat format, Reading into) {
        List<Table> tables = new ArrayList<>();
        Set<String> visited = new HashSet<>();
        Download page = first;
        for (int number = 1; ; number++) {
            try (InputStream body = page.body()) {
                if (!visited.add(page.address())) {
                    throw incomplete(
                            number,
                            "it is an earlier page again, so the Link headers go round in a circle; tell the API's owner");
                }
                if (!page.hasNoContent()) {
                    tables.addAll(format.read(page, body, originOf(number), into.after(tables)));
                }
            } catch (IOException e) {
                throw new Failure(
                        CommonError.UNAVAILABLE,
                        "Reading %s broke off (%s); check its source"
                                .formatted(originOf(number).name(), e.getMessage()),
                        e);
            }
            if (onePage || page.next().isEmpty() || into.isFull(tables)) {
                return tables;
            }
            if (number == MOST_PAGES) {
                throw incomplete(
                        number,
                        "there are more pages, and Millrace follows no more; ask for larger pages, or for fewer rows");
            }
            Download last = page;
            page = fetch(originOf(number + 1), () -> endpoint.getNext(last));
        }
    }

    private Download fetch(Origin what, Supplier<Download> request) {
        reading.execution().checkActive();
        try {
            return Throttled.waitingOut(reading.execution(), request);
        } catch (Failure e) {
            throw new Failure(e.code(), what.name() + ": " + e.getMessage(), e);
        }
    }

    private static Stacked noContent(Origin origin, IfMissing ifMissing) {
        if (ifMissing == IfMissing.FAIL) {
            throw origin.failure(
                    FileError.EMPTY_FILE,
                    "the answer is 204, with no content; set 'ifMissing: skip' if that may happen");
        }
        return Stacked.skipped("%s has no content".formatted(origin.name()));
    }

    private Origin originOf(int page) {
        return page == 1 ? origin : Origin.of("%s (page %s)".formatted(origin.name(), page));
    }

    private Failure incomplete(int page, String problem) {
        return new Failure(HttpError.HTTP_INCOMPLETE, originOf(page).name() + ": " + problem);
    }
}
