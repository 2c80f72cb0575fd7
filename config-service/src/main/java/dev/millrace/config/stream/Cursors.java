package dev.millrace.config.stream;

import static dev.millrace.model.json.Fields.invalid;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.DefinitionsChanged;
import dev.millrace.config.definition.Key;
import dev.millrace.config.definition.Plans;
import dev.millrace.config.definition.Review;
import dev.millrace.config.job.JobBoard;
import dev.millrace.config.stream.Bookmarks.Bookmark;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Moments;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowSource;
import dev.millrace.sql.state.Choosers;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets users see, set and reset cursors. */
@Singleton
public final class Cursors {
    private static final String ACTION = "A change of cursors";

    private final DefinitionStore definitions;
    private final Bookmarks bookmarks;
    private final Streams streams;
    private final JobBoard board;
    private final Clock clock;

    /**
     * @param value null for a table that had no cursor value yet
     * @param parameters the values that it is kept for, of the parameters that choose its rows
     */
    public record Shown(
            String dataset,
            @Nullable String value,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> parameters) {
        /** The parameters, as {@link #values} reads them. */
        public List<String> pairs() {
            return parameters.entrySet().stream()
                    .map(each -> each.getKey() + "=" + each.getValue())
                    .toList();
        }
    }

    Cursors(DefinitionStore definitions, Bookmarks bookmarks, Streams streams, JobBoard board, Clock clock) {
        this.definitions = definitions;
        this.bookmarks = bookmarks;
        this.streams = streams;
        this.board = board;
        this.clock = clock;
    }

    /** Reads values that are written {@code NAME=VALUE}. */
    public static Map<String, String> values(List<String> pairs) {
        Map<String, String> values = new TreeMap<>();
        for (String pair : pairs) {
            String[] parts = pair.split("=", 2);
            if (parts.length < 2) {
                throw invalid("parameter", "INVALID_VALUE", "Write '%s' as NAME=VALUE".formatted(pair));
            }
            values.put(parts[0], parts[1]);
        }
        return values;
    }

    /** None while the subscription has a query or a model that can't be read. */
    public List<Shown> list(String subscription) {
        Definitions saved = definitions.current();
        Map<String, Shown> newest = new TreeMap<>();
        new Review(saved)
                .flow(saved.get(Subscription.class, subscription)).stream()
                        .flatMap(this::cursors)
                        .forEach(cursor -> newest.put(
                                cursor.name() + " " + cursor.parameters(),
                                new Shown(
                                        cursor.name(),
                                        bookmarks.cursorOf(cursor).value(),
                                        cursor.parameters())));
        return List.copyOf(newest.values());
    }

    /** @param given the values whose cursor is meant, where they are not the saved ones */
    public void set(String subscription, String dataset, String value, Map<String, String> given) {
        DataFlow flow = flow(subscription);
        List<String> deltas = flow.sources().stream()
                .filter(FlowSource::delta)
                .map(FlowSource::dataset)
                .toList();
        if (!deltas.contains(dataset)) {
            throw new Failure(
                    CommonError.NOT_FOUND, "'%s' is no delta; the subscription's are %s".formatted(dataset, deltas));
        }
        Map<String, String> values = valuesFor(flow, dataset, given);
        board.betweenJobs(subscription, ACTION, () -> {
            Cursor last = bookmarks.of(flow, values).cursors().get(dataset);
            Cursor next = last == null ? Cursor.setByUser(value) : last.movedTo(value, dataset);
            if (next.kind() == null || next.kind() == Cursor.Kind.TIME) {
                requirePast(value, dataset);
            }
            bookmarks.put(flow, Map.of(Bookmarks.Kind.CURSOR, Map.of(dataset, next)), values);
        });
    }

    /** @param given the values whose cursor is meant; none for all the dataset's cursors */
    public void reset(String subscription, String dataset, Map<String, String> given) {
        DataFlow flow = flow(subscription);
        board.betweenJobs(subscription, ACTION, () -> {
            List<Bookmark> meant = cursors(flow)
                    .filter(cursor -> cursor.name().equals(dataset)
                            && (given.isEmpty() || cursor.parameters().equals(valuesFor(flow, dataset, given))))
                    .toList();
            if (meant.isEmpty()) {
                throw new Failure(
                        CommonError.NOT_FOUND,
                        "'%s' has no cursor%s; the ones there are belong to %s"
                                .formatted(
                                        dataset,
                                        given.isEmpty() ? "" : " for " + given,
                                        cursors(flow)
                                                .map(cursor -> cursor.name()
                                                        + (cursor.parameters().isEmpty()
                                                                ? ""
                                                                : " " + cursor.parameters()))
                                                .distinct()
                                                .toList()));
            }
            meant.forEach(bookmarks::delete);
        });
    }

    public void resetAll(String subscription) {
        definitions.current().get(Subscription.class, subscription);
        board.betweenJobs(subscription, ACTION, () -> bookmarks.deleteAll(subscription));
    }

    /** A later subscription of the same name starts afresh. */
    void forgetDeleted(@Observes DefinitionsChanged change) {
        for (Key key : change.changed()) {
            if (key.kind() == Kind.SUBSCRIPTION && change.after().find(key).isEmpty()) {
                board.betweenJobs(key.name(), "Deleting it", () -> {
                    bookmarks.deleteAll(key.name());
                    streams.deleteAll(key.name());
                });
            }
        }
    }

    private void requirePast(String value, String dataset) {
        if (Moments.parse(value.strip(), ZoneOffset.UTC)
                .filter(moment -> moment.toInstant().isAfter(clock.instant()))
                .isPresent()) {
            throw invalid(
                    "value",
                    "INVALID_VALUE",
                    "The cursor of '%s' can't be '%s', which is in the future: the rows written until then would never be delivered. Give an earlier time; one with no offset counts as UTC here"
                            .formatted(dataset, value));
        }
    }

    /** Of the parameters that choose the dataset's rows: the values given, else the saved ones. */
    private static Map<String, String> valuesFor(DataFlow flow, String dataset, Map<String, String> given) {
        Set<String> choosers = new Choosers(flow).ofCursor(dataset);
        given.keySet().stream()
                .filter(name -> !choosers.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw invalid(
                            "parameters." + name,
                            "INVALID_VALUE",
                            "'%s' does not choose the rows of '%s', so its values share one cursor; leave it out"
                                    .formatted(name, dataset));
                });
        Map<String, String> values = new TreeMap<>();
        choosers.stream()
                .filter(name -> given.containsKey(name) || !Choosers.isGivenDate(name))
                .forEach(name -> values.put(name, Parameters.settled(flow.plan(), name, given)));
        return values;
    }

    private Stream<Bookmark> cursors(DataFlow flow) {
        return bookmarks.all(flow).stream().filter(bookmark -> bookmark.kind() == Bookmarks.Kind.CURSOR);
    }

    private DataFlow flow(String subscription) {
        Definitions saved = definitions.current();
        return DataFlow.of(
                Plans.of(saved, saved.get(Subscription.class, subscription)).plan());
    }
}
