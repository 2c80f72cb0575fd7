package dev.millrace.worker;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "millrace.worker")
interface WorkerSettings {
    /** How many stages of subscriptions' jobs run at once. */
    @WithDefault("4")
    int slots();

    /** How many previews, connection tests, editor queries and uploads run beside those. */
    @WithDefault("4")
    int interactiveSlots();

    /** How long running stages get to finish on SIGTERM, before they are handed back. */
    @WithDefault("20s")
    Duration drain();
}
