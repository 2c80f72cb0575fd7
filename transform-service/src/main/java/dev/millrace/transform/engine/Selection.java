package dev.millrace.transform.engine;

import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A query that is ready for its engine.
 *
 * @param sql with physical names and bound values, secret ones included
 * @param sizeCheck is told the size of the result while it grows, and throws to end the query
 */
public record Selection(
        String sql,
        boolean holdsSecrets,
        List<Source> sources,
        @Nullable Long limit,
        LongConsumer sizeCheck) {}
