package dev.millrace.config.syntax;

import dev.millrace.model.parameter.Placeholders;
import dev.millrace.sql.Expression;
import dev.millrace.sql.Rendering;
import dev.millrace.sql.SqlError;
import dev.millrace.sql.rule.Rule;
import java.util.Optional;

/** Has the texts of tabular steps judged by DuckDB, which will run them. */
public final class StepSyntax {
    private static final String BEFORE = "SELECT (";

    private StepSyntax() {}

    /** Fails with the line and column in the user's text. */
    public static Rule rule(String text) {
        Rule rule = Rule.parse(text);
        for (Expression expression : rule.expressions()) {
            Rendering sample = expression.sample();
            DuckDbParser.complaint(BEFORE + sample.text() + ")").ifPresent(complaint -> {
                int offset = complaint.offset() - BEFORE.length();
                String problem =
                        offset < sample.text().length() ? complaint.message() : "the expression ends too early";
                throw SqlError.syntax(text, sample.origin(offset), problem + "; correct it in the dialect of duckdb");
            });
        }
        return rule;
    }

    /** What is wrong with a regular expression, if anything. */
    public static Optional<String> regexComplaint(String template) {
        return DuckDbParser.regexComplaint(Placeholders.fill(template, name -> "1"));
    }
}
