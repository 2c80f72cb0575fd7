package dev.millrace.extract.database.dialect;

import static java.util.Objects.requireNonNull;

import dev.millrace.extract.database.Dialect;
import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.parameter.Placeholders;
import dev.millrace.sql.Expression;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SqlDialect;
import dev.millrace.sql.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the values of encrypted parameters out of a filter's text, since PostgreSQL logs a statement that fails. COPY takes
 * no bound values, so each is bound into a setting that ends with the transaction, and the filter reads it from there.
 */
final class PostgresFilter {
    private static final String TEXT = "text";
    private static final Set<String> TYPE_WORDS = Set.of("date", "time", "timestamp", "timestamptz", "interval");

    /** The server's own error would quote the value, in its log too. */
    private static final String CHECK = "BEGIN PERFORM %s; EXCEPTION WHEN OTHERS THEN RAISE USING MESSAGE = %s; END";

    private final List<Hidden> secrets;
    private final String marked;
    private final List<Place> places = new ArrayList<>();

    /** @param mark stands for the value in the filter, and names its setting */
    private record Hidden(String parameter, String value, String mark) {
        String setting() {
            return "millrace." + mark;
        }
    }

    /**
     * A literal that holds marks.
     *
     * @param statedType as in {@code DATE '...'}, which then belongs to the place
     */
    private record Place(
            int start,
            int end,
            String literal,
            List<Hidden> secrets,
            @Nullable String statedType) {
        String value(String type) {
            String value = literal;
            for (Hidden secret : secrets) {
                value = "replace(%s, '%s', current_setting('%s'))".formatted(value, secret.mark(), secret.setting());
            }
            return "CAST(%s AS %s)".formatted(value, type);
        }
    }

    PostgresFilter(Expression expression, Parameters parameters) {
        Parameters masked = parameters.masked();
        secrets = Nodes.tokens(expression.nodes()).stream()
                .filter(token -> token.isString() || token.kind() == Token.Kind.PLACEHOLDER)
                .flatMap(token -> Placeholders.names(token.text()).stream())
                .distinct()
                .flatMap(name -> Stream.ofNullable(parameters.value(name).text())
                        .filter(value -> !value.equals(masked.value(name).text()))
                        .map(value -> new Hidden(
                                name,
                                value,
                                "secret_" + UUID.randomUUID().toString().replace("-", ""))))
                .toList();
        Parameters marking = parameters;
        for (Hidden secret : secrets) {
            marking = marking.with(secret.parameter(), secret.mark());
        }
        marked = expression.render(marking);
        List<Token> tokens = Nodes.tokens(marked, SqlDialect.POSTGRES);
        for (int index = 1; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            Token before = tokens.get(index - 1);
            List<Hidden> held = secrets.stream()
                    .filter(secret -> token.text().contains(secret.mark()))
                    .toList();
            if (!held.isEmpty()) {
                places.add(
                        before.isAny(TYPE_WORDS)
                                ? new Place(before.start(), token.end(), token.text(), held, before.text())
                                : new Place(token.start(), token.end(), token.text(), held, null));
            }
        }
    }

    Dialect.Filter concealed(Session planner, List<SourceTable> scope) {
        Map<Place, String> types = new LinkedHashMap<>();
        places.forEach(place -> types.put(place, typeOf(place, planner, scope)));
        return new Dialect.Filter(
                filled(place -> place.value(requireNonNull(types.get(place)))), reader -> send(reader, types));
    }

    private void send(Session reader, Map<Place, String> types) {
        for (Hidden secret : secrets) {
            reader.forEachRow("SELECT set_config(?, ?, true) IS NULL", row -> {}, secret.setting(), secret.value());
        }
        types.forEach((place, type) -> {
            if (!type.equals(TEXT)) {
                String misfit = "The value of the parameter '%s' is no %s"
                        .formatted(place.secrets().get(0).parameter(), type);
                reader.execute("DO "
                        + SqlDialect.POSTGRES.literal(
                                CHECK.formatted(place.value(type), SqlDialect.POSTGRES.literal(misfit))));
            }
        });
    }

    /** A literal takes the type that its place needs, but a setting is text, so the server is asked which that is. */
    private String typeOf(Place asked, Session planner, List<SourceTable> scope) {
        if (asked.statedType() != null) {
            return asked.statedType();
        }
        String probe = filled(place -> place.equals(asked) ? "$1" : "NULL");
        for (int depth = scope.size() - 1; depth >= 0; depth--) {
            probe = "EXISTS (SELECT FROM %s WHERE %s)"
                    .formatted(scope.get(depth).sql(), probe);
        }
        String prepare = "PREPARE millrace_probe AS SELECT " + probe;
        try {
            return planner.together(() -> parameterType(planner, prepare));
        } catch (Failure failure) {
            // The place takes any type, or the filter has a fault that its statement will show.
            if (failure.code() != SourceError.SOURCE_QUERY_FAILED) {
                throw failure;
            }
            return TEXT;
        }
    }

    private static String parameterType(Session planner, String prepare) {
        planner.execute(prepare);
        String type = planner.column(
                        "SELECT format_type(parameter_types[1], -1) FROM pg_prepared_statements WHERE name = 'millrace_probe'")
                .get(0);
        planner.execute("DEALLOCATE millrace_probe");
        return type;
    }

    private String filled(Function<Place, String> filling) {
        StringBuilder sql = new StringBuilder();
        int copied = 0;
        for (Place place : places) {
            sql.append(marked, copied, place.start())
                    .append(' ')
                    .append(filling.apply(place))
                    .append(' ');
            copied = place.end();
        }
        return sql.append(marked, copied, marked.length()).toString();
    }
}
