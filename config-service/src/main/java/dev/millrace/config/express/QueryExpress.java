package dev.millrace.config.express;

import static dev.millrace.model.json.Fields.required;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.config.stream.Streams;
import dev.millrace.model.builder.Builder;
import dev.millrace.model.builder.CastType;
import dev.millrace.model.builder.Source;
import dev.millrace.model.builder.Term;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.query.Engine;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.Output;
import dev.millrace.model.query.Query;
import dev.millrace.model.query.SqlNames;
import dev.millrace.reporting.Catalog;
import dev.millrace.reporting.Reporting;
import dev.millrace.sql.TableReference;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Proposes a builder query that gives a target's columns from a source's. It saves nothing. */
@Singleton
public final class QueryExpress {
    private final Streams streams;
    private final Catalog catalog;

    /** @param name of the query and of its file */
    public record Request(String name, Engine engine, Shape source, Shape target) {
        public Request {
            SqlNames.checkFile(required(name, "name"), "name");
            required(source, "source");
            required(target, "target");
        }
    }

    /**
     * @param query a document for {@code /apply}
     * @param guessed the target's columns that are filled from a column with a name that is only alike, and that name
     * @param unmatched the target's columns that are left empty
     * @param unused the source's columns that fill none
     */
    public record Proposal(JsonNode query, Map<String, String> guessed, List<String> unmatched, List<String> unused) {}

    QueryExpress(Streams streams, Reporting reporting) {
        this.streams = streams;
        this.catalog = reporting.catalog();
    }

    public Proposal propose(Request request) {
        List<String> sources = columns(request.source());
        List<String> targets = columns(request.target());
        Map<String, String> matches = ColumnMatcher.match(sources, targets);
        List<Term> select = targets.stream()
                .map(target -> term(matches.get(target), target))
                .toList();
        Builder builder = new Builder(
                select,
                false,
                Source.of(table(request.source())),
                List.of(),
                List.of(),
                List.of(),
                null,
                List.of(),
                null);
        List<Input> inputs = request.source() instanceof Shape.OfStream stream ? List.of(latest(stream)) : List.of();
        Query query = new Query(
                request.name(),
                null,
                null,
                null,
                request.engine(),
                builder,
                Builder.NOTICE,
                null,
                List.of(),
                inputs,
                new Output(request.name(), null, null),
                false,
                false);
        Map<String, String> guessed = new LinkedHashMap<>();
        targets.forEach(target -> Optional.ofNullable(matches.get(target))
                .filter(source -> !ColumnMatcher.isSameName(target, source))
                .ifPresent(source -> guessed.put(target, source)));
        return new Proposal(
                Documents.write(query),
                guessed,
                targets.stream().filter(target -> !matches.containsKey(target)).toList(),
                sources.stream()
                        .filter(source -> !matches.containsValue(source))
                        .toList());
    }

    private static Term term(@Nullable String source, String target) {
        return source == null
                ? new Term(null, null, "NULL", new CastType("text"), null, target)
                : new Term(source, null, null, null, null, target);
    }

    private List<String> columns(Shape shape) {
        if (shape instanceof Shape.OfStream stream) {
            return streams.behind(latest(stream)).stream()
                    .findFirst()
                    .orElseThrow(() -> notFound("Subscription '%s' has left no stream of '%s'"
                            .formatted(stream.subscription(), stream.dataset())))
                    .dataset()
                    .columnNames();
        } else if (shape instanceof Shape.OfTable table) {
            return catalog
                    .version(table.table())
                    .orElseThrow(() -> notFound("There is no table '%s'".formatted(table.table())))
                    .columns()
                    .stream()
                    .map(Column::name)
                    .toList();
        }
        return listed(shape).columns();
    }

    private static Shape.OfColumns listed(Shape shape) {
        return shape instanceof Shape.OfHeader header ? header.read() : (Shape.OfColumns) shape;
    }

    private static String table(Shape source) {
        if (source instanceof Shape.OfTable table) {
            return table.table();
        }
        String dataset = source instanceof Shape.OfStream stream
                ? latest(stream).as()
                : listed(source).dataset();
        return TableReference.ofDataset(required(dataset, "source.dataset")).name();
    }

    private static Input latest(Shape.OfStream stream) {
        return new Input("source", stream.subscription(), stream.dataset(), Input.LATEST);
    }

    private static Failure notFound(String problem) {
        return new Failure(CommonError.NOT_FOUND, problem + "; correct the name, or list the columns yourself");
    }
}
