package dev.millrace.config.check;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.config.syntax.Syntax;
import dev.millrace.model.builder.Builder;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.query.Query;
import dev.millrace.sql.Expression;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.SqlDialect;
import jakarta.inject.Singleton;
import java.util.Optional;

/** A query's SQL is one SELECT in its engine's syntax, with distinct columns and no limit left over from testing. */
@Singleton
final class SqlCheck implements DefinitionCheck {
    private final Syntax syntax;

    SqlCheck(Syntax syntax) {
        this.syntax = syntax;
    }

    @Override
    public void check(Definition saved, Review review) {
        if (!(saved instanceof Query query)) {
            return;
        }
        Builder builder = query.builder();
        if (builder != null) {
            builder.unclearOrders(query.engine())
                    .forEach(problem -> review.error(problem.path(), problem.code(), problem.message()));
            builder.expressions()
                    .forEach(text ->
                            passes(query, review, () -> Expression.parse(text, SqlDialect.of(query.engine()))));
        }
        if (passes(query, review, () -> syntax.check(query))) {
            SelectStatement statement = SelectStatement.of(query);
            passes(query, review, statement::requireDistinctColumns);
            if (builder == null) {
                passes(query, review, statement::requireNoLimit);
            }
        }
    }

    /** Nothing for SQL that this check refuses, so that other checks need not report it again. */
    static Optional<SelectStatement> statement(Query query) {
        try {
            return Optional.of(SelectStatement.of(query));
        } catch (Failure refused) {
            return Optional.empty();
        }
    }

    /** The field in which the user wrote the query. */
    static String path(Query query) {
        return query.builder() == null ? "sql" : "builder";
    }

    private static boolean passes(Query query, Review review, Runnable test) {
        try {
            test.run();
            return true;
        } catch (Failure failure) {
            if (failure.code().fault() != Fault.USER) {
                throw failure;
            }
            review.error(path(query), failure.code().name(), failure.getMessage());
            return false;
        }
    }
}
