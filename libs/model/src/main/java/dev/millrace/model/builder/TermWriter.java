package dev.millrace.model.builder;

import static dev.millrace.model.json.Fields.invalid;

import dev.millrace.model.json.Fields;
import dev.millrace.model.parameter.Placeholders;
import dev.millrace.model.query.Engine;
import dev.millrace.model.query.SqlNames;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells a builder's names and values in SQL, with quotes only where an engine needs them. */
record TermWriter(Engine engine, List<Source> sources) {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    /** Beyond PostgreSQL's: what H2 or DuckDB reserves, and what PostgreSQL takes for a type or a function. */
    private static final Set<String> KEYWORDS = Set.of("""
            anti asof at between by current_path day describe exists generated glob groups hour if interval key lambda
            map minus minute month over partition pivot pivot_longer pivot_wider positional qualify range regexp row
            rownum rows second semi set show struct summarize top try_cast uescape unknown unpack unpivot value values
            year _rowid_ columns""".split("\\s+"));

    String name(String name) {
        boolean plain = PLAIN.matcher(name).matches()
                && !SqlNames.isReserved(name)
                && !KEYWORDS.contains(name.toLowerCase(Locale.ROOT));
        return plain ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Placeholders in it stay, and are bound when the query runs. */
    String literal(String value) {
        return Placeholders.PATTERN.matcher(value).matches() ? value : "'" + value.replace("'", "''") + "'";
    }

    String source(Source source) {
        return (source.isTypedDataset() ? Source.JOB : "")
                + name(source.lastName())
                + (source.as() == null ? "" : " AS " + name(source.as()));
    }

    /** A dot belongs to the column's name unless one of the query's tables stands before it. */
    String column(String column) {
        return sourceOf(column)
                .map(source -> name(source.qualifier()) + "." + nameOrStar(unqualified(column)))
                .orElseGet(() -> nameOrStar(column));
    }

    String unqualified(String column) {
        return sourceOf(column)
                .map(source -> column.substring(prefixLength(source, column)))
                .orElse(column);
    }

    String cast(String sql, @Nullable CastType type) {
        return type == null ? sql : "CAST(%s AS %s)".formatted(sql, type.sql());
    }

    String term(Term term) {
        return aggregated(term, operand(term));
    }

    /** The term before its aggregate. */
    String operand(Term term) {
        if (term.column() != null) {
            return cast(column(term.column()), term.type());
        } else if (term.value() != null) {
            return cast(literal(term.value()), term.type());
        }
        return term.expression() == null ? "*" : cast(term.expression().strip(), term.type());
    }

    String aggregated(Term term, String operand) {
        Term.Aggregate aggregate = term.aggregate();
        if (aggregate == null) {
            return operand;
        }
        boolean adds = aggregate == Term.Aggregate.SUM || aggregate == Term.Aggregate.AVERAGE;
        if (adds && term.type() == null && term.column() != null && isText(term.column())) {
            throw invalid(
                    "builder",
                    "MISSING_FIELD",
                    "'%s' is text, so it can't be added up; read its dataset as job.x, or give it a type, such as \"decimal(12,2)\""
                            .formatted(term.column()));
        }
        return switch (aggregate) {
            case COUNT, SUM, MIN, MAX -> "%s(%s)".formatted(Fields.spelling(aggregate), operand);
            case COUNT_DISTINCT -> "count(DISTINCT %s)".formatted(operand);
            // Left alone, each engine would keep a different number of digits.
            case AVERAGE -> "CAST(avg(%s) AS DECIMAL(38,6))".formatted(operand);
        };
    }

    boolean isText(String column) {
        return sourceOf(column)
                .map(Source::holdsOnlyText)
                .orElseGet(() -> sources.stream().allMatch(Source::holdsOnlyText));
    }

    private String nameOrStar(String name) {
        return name.equals("*") ? name : name(name);
    }

    private Optional<Source> sourceOf(String column) {
        return sources.stream()
                .filter(source -> prefixLength(source, column) > 0)
                .findFirst();
    }

    /** Of the table's name and the dot with which the column starts; 0 if it starts otherwise. */
    private static int prefixLength(Source source, String column) {
        return Stream.of(source.qualifier(), source.as() == null ? source.table() : source.qualifier())
                .map(name -> name + ".")
                .filter(prefix -> column.regionMatches(true, 0, prefix, 0, prefix.length()))
                .mapToInt(String::length)
                .max()
                .orElse(0);
    }
}
