package dev.millrace.config.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.json.Fields;
import dev.millrace.model.query.Query;
import dev.millrace.reporting.Reporting;
import dev.millrace.sql.Rendering;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.SqlError;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Has a query's syntax judged by the engine that will run it. */
@Singleton
public final class Syntax {
    private static final int MAX_REMEMBERED = 10_000;

    private final Parser postgres;
    private final Parser h2 = new H2Parser();
    private final Parser duckDb = new DuckDbParser();

    /** Every apply reviews the queries that it leaves unchanged too. */
    private final Set<UUID> accepted = ConcurrentHashMap.newKeySet();

    public Syntax(Reporting reporting) {
        postgres = new PostgresParser(reporting);
    }

    /** Fails with SQL_SYNTAX, and with the line and column in the user's text. */
    public void check(Query query) {
        UUID digest = UUID.nameUUIDFromBytes((query.engine() + query.sql()).getBytes(UTF_8));
        if (!accepted.contains(digest)) {
            parse(query);
            if (accepted.size() >= MAX_REMEMBERED) {
                accepted.clear();
            }
            accepted.add(digest);
        }
    }

    private void parse(Query query) {
        Parser parser =
                switch (query.engine()) {
                    case POSTGRES -> postgres;
                    case H2 -> h2;
                    case DUCKDB -> duckDb;
                };
        SelectStatement statement = SelectStatement.of(query);
        Rendering sample = statement.sample();
        parser.complaint(sample.text(), statement).ifPresent(complaint -> {
            throw SqlError.syntax(
                    query.sql(),
                    sample.origin(complaint.offset()),
                    "%s; correct it in the dialect of %s"
                            .formatted(complaint.message(), Fields.spelling(query.engine())));
        });
    }

    /** Engines count characters, where Java counts UTF-16 units. */
    static int offset(String sql, int characters) {
        return sql.offsetByCodePoints(0, Math.max(0, Math.min(characters, sql.codePointCount(0, sql.length()))));
    }
}
