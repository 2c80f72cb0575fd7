package dev.millrace.config.syntax;

import dev.millrace.sql.SelectStatement;
import java.util.Optional;

/** An engine's own parser. It never complains of valid SQL, and needs none of the query's tables to exist. */
interface Parser {
    /** @param offset where in the text the parser stopped */
    record Complaint(int offset, String message) {}

    Optional<Complaint> complaint(String sql, SelectStatement statement);
}
