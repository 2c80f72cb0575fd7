package dev.millrace.config.job;

import dev.millrace.config.stream.Streams;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Mode;
import dev.millrace.model.parameter.InvalidParameter;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.publish.Load;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Extent;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Results;
import dev.millrace.reporting.ReportingError;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.Origin;
import dev.millrace.sql.state.Basis;
import dev.millrace.sql.state.Choosers;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;

/** Fails a job whose changes would not make its tables right, since those have missed something that it can't bring. */
@Singleton
final class Continuity {
    private final Streams streams;
    private final LaterMasks masks;
    private final Jobs jobs;

    Continuity(Streams streams, LaterMasks masks, Jobs jobs) {
        this.streams = streams;
        this.masks = masks;
        this.jobs = jobs;
    }

    /** @param lastStreams by input, when the stream was left that the last successful job read */
    void require(OpenJob job, DataFlow flow, Bindings bindings, Map<String, Instant> lastStreams) {
        Plan plan = flow.plan();
        if (!plan.secretOverrides().isEmpty()) {
            new Choosers(flow)
                    .secrets().stream()
                            .filter(plan.secretOverrides()::containsKey)
                            .findFirst()
                            .ifPresent(name -> {
                                throw new InvalidParameter(
                                        name,
                                        "chooses the rows of changes, and what was delivered can't be noted under a secret; save its value, or make it a string");
                            });
        }
        for (Basis basis : Basis.all(flow)) {
            if (basis.origin() instanceof Origin.Streamed read) {
                bindings.streamsOf(read.input()).stream()
                        .filter(stream -> stream.extent() == Extent.CHANGES)
                        .forEach(stream -> requireNoGap(job, basis, read, stream, bindings, lastStreams));
            } else if (basis.feedsOthers()
                    && job.life.context().mode() == Mode.DELTA
                    && goesOn(basis, bindings)
                    && hasChanged(basis, job, bindings)) {
                throw incomplete(
                        basis.loads().get(0).table(),
                        "was not filled by the steps and loads as they are now. Run a full job, which delivers all rows to every destination");
            }
            requireNoClearRows(basis, bindings);
        }
    }

    private void requireNoGap(
            OpenJob job,
            Basis basis,
            Origin.Streamed read,
            Bindings.StoredStream stream,
            Bindings bindings,
            Map<String, Instant> lastStreams) {
        Instant last = lastStreams.get(read.dataset());
        String leader = read.input().subscription();
        Stream.concat(basis.loads().stream().map(Load::table), mergedTables(basis))
                .findFirst()
                .ifPresent(table -> {
                    if (last != null && streams.hasAnyBetween(read.input(), last, stream.createdAt())) {
                        throw incomplete(
                                table,
                                "has missed a stream of '%s', as after a job that failed. Run '%1$s' with --full"
                                        .formatted(leader));
                    }
                    if (hasChanged(basis, job, bindings)) {
                        throw incomplete(
                                table,
                                "was not filled by the steps and loads as they are now. Run '%s' with --full"
                                        .formatted(leader));
                    }
                });
    }

    /** A job that can only merge would leave the clear rows that it does not write again, and all those with a clear key. */
    private void requireNoClearRows(Basis basis, Bindings bindings) {
        String dataset = basis.origin().dataset();
        Stream<String> merged = Stream.concat(
                basis.loads().stream()
                        .filter(load -> bindings.isShared(dataset, basis.flow().plan()))
                        .map(Load::table),
                mergedTables(basis));
        merged.findFirst().ifPresent(table -> {
            Stream<Dataset> state = Stream.concat(
                    Stream.ofNullable(bindings.cursors().get(dataset)).flatMap(cursor -> cursor.datasets().stream()),
                    Stream.ofNullable(bindings.baselines().get(dataset)));
            if (state.flatMap(each -> each.parts().stream().limit(1))
                    .flatMap(part -> jobs.find(Janitor.jobOf(part)).stream())
                    .anyMatch(masks::missedBy)) {
                throw new Failure(
                        LaterMasks.MaskError.MASKED_SINCE,
                        "Table '%s' has rows from before a mask or 'pseudonymize' was turned on, and this job can only merge into it. Delete or empty the table, and run: millrace cursors %s --reset-all"
                                .formatted(
                                        table,
                                        basis.flow().plan().subscription().name()));
            }
        });
    }

    private static Stream<String> mergedTables(Basis basis) {
        return basis.flow().trace().steps().stream()
                .filter(step -> !step.meant() && step.result().origins().contains(basis.origin()))
                .flatMap(step -> step.step().tablesWritten().stream());
    }

    private static boolean goesOn(Basis basis, Bindings bindings) {
        return bindings.cursors().containsKey(basis.origin().dataset())
                || bindings.baselines().containsKey(basis.origin().dataset());
    }

    /** Saving has refused these a partner, so no extract is needed to tell. */
    private static boolean hasChanged(Basis basis, OpenJob job, Bindings bindings) {
        return basis.hasChanged(
                bindings, Results.NONE, Parameters.ofAll(job.life.context(), job.frozenPlan(), Map.of()));
    }

    private static Failure incomplete(String table, String why) {
        return new Failure(
                ReportingError.TABLE_INCOMPLETE,
                "Table '%s' %s, or give the load 'mode: merge' to go on with the table as it is".formatted(table, why));
    }
}
