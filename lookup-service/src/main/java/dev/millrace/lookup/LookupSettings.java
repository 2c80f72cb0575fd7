package dev.millrace.lookup;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.Optional;

@ConfigMapping(prefix = "millrace.lookup")
interface LookupSettings {
    /** The memory for tables and their indexes. The default is half of the heap. */
    Optional<MemorySize> cacheSize();

    /** How long a table must go unused before it gives way to another. */
    @WithDefault("1m")
    Duration idleTime();
}
