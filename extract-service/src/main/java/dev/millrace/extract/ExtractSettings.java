package dev.millrace.extract;

import io.smallrye.config.ConfigMapping;
import java.util.OptionalInt;

@ConfigMapping(prefix = "millrace.extract")
interface ExtractSettings {
    /** The most sessions that read one database side by side for one job. The default is one for each processor, up to four. */
    OptionalInt readers();
}
