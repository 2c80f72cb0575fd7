package dev.millrace.config.check;

import dev.millrace.config.job.Jobs;
import dev.millrace.config.job.OpenJob;
import dev.millrace.config.stream.Streams;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.extract.HttpExtract;
import dev.millrace.model.job.Job;
import dev.millrace.model.query.Input;
import dev.millrace.model.stage.Extraction;
import dev.millrace.reporting.Reporting;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowSource;
import dev.millrace.sql.rank.ResultColumns;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The columns that tables, streams and extracts had when they were last seen. They may be others in the next job. */
@Singleton
class SeenColumns {
    private static final int JOBS_SEARCHED = 3;

    private final Reporting reporting;
    private final Streams streams;
    private final Jobs jobs;

    SeenColumns(Reporting reporting, Streams streams, Jobs jobs) {
        this.reporting = reporting;
        this.streams = streams;
        this.jobs = jobs;
    }

    ResultColumns ofTable(String name) {
        return reporting
                .catalog()
                .version(name)
                .map(table -> ResultColumns.named(table.columnNames(), true))
                .orElse(ResultColumns.UNKNOWN);
    }

    /** Several streams are read with the columns of them all. */
    ResultColumns ofStream(Input input) {
        return input.streams().equals(Input.ALL)
                ? ResultColumns.UNKNOWN
                : streams.behind(input).stream()
                        .findFirst()
                        .map(stream -> ResultColumns.named(stream.dataset().columnNames(), true))
                        .orElse(ResultColumns.UNKNOWN);
    }

    /** By dataset, from a recent job in which the extract was as it is now. Of a table, a job reads only what it needs. */
    Map<String, ResultColumns> ofExtracts(DataFlow flow) {
        Map<String, ResultColumns> seen = new HashMap<>();
        Jobs.Filter filter = new Jobs.Filter(List.of(flow.plan().subscription().name()), null, null);
        for (Job listed : jobs.list(filter, null, JOBS_SEARCHED).items()) {
            OpenJob job = jobs.get(listed.id());
            if (!job.results().extracts().isEmpty()) {
                DataFlow then = DataFlow.of(job.frozenPlan());
                for (Extraction read : job.results().extracts()) {
                    sourceOf(read, flow)
                            .filter(extract ->
                                    !read.skipped() && sourceOf(read, then).equals(Optional.of(extract)))
                            .ifPresent(extract -> seen.put(
                                    read.name(),
                                    ResultColumns.named(
                                            read.dataset().columnNames(),
                                            extract instanceof FileExtract
                                                    || extract instanceof HttpExtract
                                                    || then.neededColumns(read.name())
                                                            .all())));
                }
                break;
            }
        }
        return seen;
    }

    private static Optional<Extract> sourceOf(Extraction read, DataFlow flow) {
        return flow.sources().stream()
                .filter(source -> source.dataset().equals(read.name()))
                .map(FlowSource::extract)
                .findFirst();
    }
}
