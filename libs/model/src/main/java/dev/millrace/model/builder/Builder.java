package dev.millrace.model.builder;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;

import dev.millrace.model.failure.Problem;
import dev.millrace.model.query.Engine;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query as a form: its parts, from which the SQL is generated. */
public record Builder(
        List<Term> select,
        boolean distinct,
        Source from,
        List<Join> joins,
        List<Criterion> where,
        List<Term> groupBy,
        @Nullable Spread pivot,
        List<Ordering> orderBy,
        @Nullable Long limit) {
    /** The last line of generated SQL. */
    public static final String NOTICE = "-- Generated from 'builder'. To edit this SQL, remove 'builder'.";

    public Builder {
        select = listOf(select);
        required(from, "from");
        joins = listOf(joins);
        where = listOf(where);
        groupBy = listOf(groupBy);
        orderBy = listOf(orderBy);
        if (select.isEmpty() && !groupBy.isEmpty()) {
            throw invalid(
                    "select", "MISSING_FIELD", "With 'groupBy', list the groups and the aggregates under 'select'");
        }
        if (limit != null && limit < 0) {
            throw invalid("limit", "INVALID_VALUE", "The limit can't be negative; remove it to get every row");
        }
    }

    public String sql(Engine engine) {
        return new SelectWriter(this, new TermWriter(engine, sources())).write();
    }

    /** The orders by a column that could stand for several of its aggregates. */
    public List<Problem> unclearOrders(Engine engine) {
        return new SelectWriter(this, new TermWriter(engine, sources())).unclearOrders();
    }

    /** The pieces of SQL that the user wrote into it. */
    public List<String> expressions() {
        return Stream.of(
                        select.stream(),
                        groupBy.stream(),
                        Stream.ofNullable(pivot).map(Spread::cell))
                .flatMap(terms -> terms.map(Term::expression))
                .filter(Objects::nonNull)
                .toList();
    }

    private List<Source> sources() {
        return Stream.concat(Stream.of(from), joins.stream().map(Join::source)).toList();
    }
}
