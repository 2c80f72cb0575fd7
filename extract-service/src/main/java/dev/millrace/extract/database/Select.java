package dev.millrace.extract.database;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement whose rows are extracted.
 *
 * @param types the PostgreSQL type of each of its columns
 * @param batchSize how many rows to fetch at a time; null leaves that to the dialect
 */
public record Select(
        String sql, List<String> types, @Nullable Integer batchSize, Zone zone) {}
