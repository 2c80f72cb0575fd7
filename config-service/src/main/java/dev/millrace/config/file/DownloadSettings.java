package dev.millrace.config.file;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "millrace.downloads")
interface DownloadSettings {
    /** How long a client may take nothing before its download is cut. */
    @WithDefault("60s")
    Duration stallLimit();
}
