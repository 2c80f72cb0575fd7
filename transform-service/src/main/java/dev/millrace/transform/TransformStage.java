package dev.millrace.transform;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StreamReport;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.stage.StageWork;
import dev.millrace.model.stage.StepResult;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.step.TabularStep;
import dev.millrace.reporting.Reporting;
import dev.millrace.sql.ColumnUse;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowStep;
import dev.millrace.sql.flow.Trace;
import dev.millrace.steps.FusedSteps;
import dev.millrace.steps.StepContext;
import dev.millrace.store.Datasets;
import dev.millrace.transform.duckdb.DuckSession;
import dev.millrace.transform.engine.LocalTables;
import dev.millrace.transform.engine.Source;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a job's steps in order. What each one leaves is checkpointed, and the next attempt starts after it. */
@Singleton
public class TransformStage implements StageWork {
    private final Engines engines;
    private final Reporting reporting;
    private final Datasets datasets;

    public TransformStage(Engines engines, Reporting reporting, Datasets datasets) {
        this.engines = engines;
        this.reporting = reporting;
        this.datasets = datasets;
    }

    @Override
    public Stage stage() {
        return Stage.TRANSFORM;
    }

    @Override
    public Results run(StageRequest given, Execution execution) {
        List<FlowStep> steps = DataFlow.of(given.plan()).steps();
        QueryRunner queries = new QueryRunner(engines, execution);
        Results results = new QueryResults(given.with(standing(given.results(), steps)), queries, datasets).resolve();
        execution.checkpoint(results);
        if (!results.steps().isEmpty()) {
            execution.log(
                    "Resuming after step %d of %d".formatted(results.steps().size(), steps.size()));
        }
        while (results.steps().size() < steps.size()) {
            execution.checkActive();
            StageRequest request = given.with(results);
            List<FlowStep> run = nextRun(steps.subList(results.steps().size(), steps.size()));
            execution.progress("Step %d of %d".formatted(results.steps().size() + 1, steps.size()));
            List<StepResult> finished = run.get(0).step() instanceof QueryStep query
                    ? List.of(withStreams(queries.step(query, request), query, request))
                    : tabular(run, steps, request, execution);
            results = results.withSteps(
                    Stream.concat(results.steps().stream(), finished.stream()).toList());
            execution.checkpoint(results);
        }
        return results;
    }

    private static StepResult withStreams(StepResult result, QueryStep step, StageRequest request) {
        return result.withReport(result.report()
                .reading(Trace.streamsOf(request.plan().query(step.query())).stream()
                        .map(input -> {
                            List<Bindings.StoredStream> read =
                                    request.bindings().streamsOf(input);
                            return new StreamReport(
                                    input.as(),
                                    input.subscription(),
                                    input.dataset(),
                                    read.get(read.size() - 1).jobId(),
                                    read.size());
                        })
                        .toList()));
    }

    /** A query whose tables were withheld has to run again, in case its check passes this time. */
    private static Results standing(Results results, List<FlowStep> steps) {
        List<StepResult> finished = results.steps();
        return results.withSteps(IntStream.range(0, finished.size())
                .takeWhile(at -> finished.get(at).tableOutputs().size()
                        == steps.get(at).tablesWritten().size())
                .mapToObj(finished::get)
                .toList());
    }

    /** A query or a check on its own, else all the tabular steps up to the next one. */
    private static List<FlowStep> nextRun(List<FlowStep> remaining) {
        long together = remaining.stream()
                .takeWhile(step -> step.step() instanceof TabularStep && !isCheck(step))
                .count();
        return remaining.subList(0, Math.max(1, (int) together));
    }

    private List<StepResult> tabular(
            List<FlowStep> run, List<FlowStep> all, StageRequest request, Execution execution) {
        FlowStep first = run.get(0);
        try (DuckSession duck = engines.openDuck(execution)) {
            JobTables tables = new JobTables(request);
            return FusedSteps.run(
                    run,
                    new StepContext(
                            request,
                            execution,
                            duck,
                            tables::dataset,
                            name -> rows(tables.table(name, true, ColumnUse.ALL), execution),
                            (name, used) -> duck.scan(tables.forLookups(name, used), new LocalTables(reporting))));
        } catch (Failure failure) {
            if (isCheck(first) && isAuthors(failure)) {
                execution.checkpoint(withholdTables(first, all, request.results(), execution));
            }
            throw failure;
        }
    }

    private Dataset rows(Source source, Execution execution) {
        if (source instanceof Source.Reported table) {
            Part part = datasets.writePart(
                    execution.newKey("table.csv"), out -> reporting.copyOut(table.version(), table.masked(), out));
            return new Dataset(table.columns(), List.of(part));
        }
        return ((Source.Stored) source).dataset();
    }

    /** The lookup stage saves the tables of the last checkpoint even after a failure, but not rows that failed a check. */
    private static Results withholdTables(FlowStep check, List<FlowStep> all, Results results, Execution execution) {
        List<StepResult> finished = new ArrayList<>(results.steps());
        FlowStep reader = check;
        for (int at = finished.size() - 1; at >= 0; at--) {
            FlowStep step = all.get(at);
            boolean checked = reader.inputs().isEmpty()
                    ? step.tablesWritten().stream().anyMatch(reader.tablesRead()::contains)
                    : reader.inputs().get(0).equalsIgnoreCase(step.output());
            if (checked && isCheck(step)) {
                // It passed the rows on, perhaps under another name.
                reader = step;
            } else if (checked) {
                StepResult result = finished.get(at);
                result.tableOutputs()
                        .forEach(output -> execution.log(
                                "%s stays as it was, since its rows failed the check".formatted(output.table())));

                finished.set(at, new StepResult(result.report(), result.datasets(), List.of(), result.baselines()));
                break;
            }
        }
        return results.withSteps(finished);
    }

    private static boolean isCheck(FlowStep step) {
        return step.step() instanceof TabularStep tabular && tabular.operation().onlyChecks();
    }

    static boolean isAuthors(Failure failure) {
        return failure.code().fault() == Fault.USER && failure.code() != CommonError.STOPPED;
    }
}
