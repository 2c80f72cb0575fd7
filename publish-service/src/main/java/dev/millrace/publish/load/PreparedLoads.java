package dev.millrace.publish.load;

import dev.millrace.model.job.TableReport;
import dev.millrace.model.stage.Execution;
import dev.millrace.reporting.TableTransaction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads that only wait to be shown. Closing takes them back unless they have been committed. */
public final class PreparedLoads implements AutoCloseable {
    private final @Nullable TableTransaction transaction;
    private final List<TableReport> reports;
    private final Execution execution;

    PreparedLoads(@Nullable TableTransaction transaction, List<TableReport> reports, Execution execution) {
        this.execution = execution;
        this.transaction = transaction;
        this.reports = reports;
    }

    /** Shows all of the job's loads at one moment. */
    public List<TableReport> commit() {
        if (transaction != null) {
            execution.commit();
            transaction.commit();
        }
        return reports;
    }

    @Override
    public void close() {
        if (transaction != null) {
            transaction.close();
        }
    }
}
