package dev.millrace.transform;

import dev.millrace.reporting.Reporting;
import dev.millrace.store.Datasets;
import dev.millrace.transform.limit.QueryLimits;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import org.eclipse.microprofile.config.inject.ConfigProperty;

@Singleton
class TransformBeans {
    @Produces
    @Singleton
    Engines engines(
            Reporting reporting,
            Datasets datasets,
            QuerySettings settings,
            @ConfigProperty(name = "millrace.scratch", defaultValue = "${java.io.tmpdir}/millrace") String scratch) {
        QueryLimits limits = new QueryLimits(
                settings.timeLimit(),
                settings.memoryLimit().asLongValue(),
                settings.diskLimit().asLongValue(),
                settings.diskReserve().asLongValue());
        Engines engines = new Engines(reporting, datasets, limits, Path.of(scratch));
        engines.warmUp();
        return engines;
    }

    void close(@Disposes Engines engines) {
        engines.close();
    }
}
