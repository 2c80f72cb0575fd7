package dev.millrace.steps;

import dev.millrace.sql.duckdb.DuckSql;

/** A step's regular expression. A parameter in it stands for its own text. */
record Regex(String pattern, boolean ignoreCase) {
    static Regex of(String template, boolean ignoreCase, Workspace workspace) {
        String pattern = workspace.parameters().fill(template, Regex::quote);
        Regex regex = new Regex(pattern, ignoreCase);
        // Tried now, or a mistake would be put down to the later step that makes the rows flow.
        workspace.value("SELECT " + regex.foundIn("''"));
        return regex;
    }

    String foundIn(String text) {
        return "regexp_matches(%s, %s, '%s')".formatted(text, DuckSql.literal(pattern), caseOption());
    }

    /** The replacement is plain text, with no references to groups. */
    String replaceAll(String text, String replacement) {
        return "regexp_replace(%s, %s, %s, 'g%s')"
                .formatted(
                        text,
                        DuckSql.literal(pattern),
                        DuckSql.literal(replacement.replace("\\", "\\\\")),
                        caseOption());
    }

    private String caseOption() {
        return ignoreCase ? "i" : "c";
    }

    private static String quote(String text) {
        return text.replaceAll("\\p{Punct}", "\\\\$0");
    }
}
