package dev.millrace.transform;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** What one query, or one run of tabular steps, may use. */
@ConfigMapping(prefix = "millrace.query")
interface QuerySettings {
    @WithDefault("1h")
    Duration timeLimit();

    @WithDefault("1G")
    MemorySize memoryLimit();

    /** For its result and what it spills. */
    @WithDefault("50G")
    MemorySize diskLimit();

    /** What it must leave free on a disk that it spills to, or writes a large result to. */
    @WithDefault("1G")
    MemorySize diskReserve();
}
