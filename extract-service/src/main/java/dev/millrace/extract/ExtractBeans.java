package dev.millrace.extract;

import dev.millrace.extract.database.SourcePools;
import dev.millrace.extract.table.DatabaseExtractor;
import dev.millrace.extract.table.Pseudonymizer;
import dev.millrace.model.secret.Secret;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.sandbox.SandboxLimits;
import dev.millrace.reporting.sandbox.Sandboxes;
import dev.millrace.store.Datasets;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

@Singleton
class ExtractBeans {
    private static final int MOST_DEFAULT_READERS = 4;

    @Produces
    @Singleton
    DatabaseExtractor databases(
            Datasets datasets,
            ExtractSettings settings,
            Clock clock,
            @ConfigProperty(name = "millrace.pseudonym-key") Optional<String> pseudonymKey) {
        int readers =
                settings.readers().orElse(Math.min(Runtime.getRuntime().availableProcessors(), MOST_DEFAULT_READERS));
        return new DatabaseExtractor(new DatabaseExtractor.Tools(
                datasets, new Pseudonymizer(pseudonymKey.map(Secret::new).orElse(null)), readers, clock));
    }

    @Produces
    @Singleton
    SourcePools pools() {
        return new SourcePools();
    }

    @Produces
    @Singleton
    Sandboxes sandboxes(Reporting reporting) {
        return new Sandboxes(reporting, SandboxLimits.DEFAULT);
    }

    void close(@Disposes SourcePools pools) {
        pools.close();
    }

    void close(@Disposes Sandboxes sandboxes) {
        sandboxes.close();
    }
}
