package dev.millrace.config.job;

import static java.util.stream.Collectors.toSet;

import dev.millrace.api.Caller;
import dev.millrace.api.Role;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Plans;
import dev.millrace.config.definition.SecondConnections;
import dev.millrace.config.definition.Unmasking;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.query.Input;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Bindings.StoredStream;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.StepResult;
import dev.millrace.model.step.Effect;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowStep;
import dev.millrace.sql.flow.Lineage;
import dev.millrace.sql.state.Mask;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells whether what a job left shows values that have been masked or pseudonymized since. It compares the job's own plan
 * with today's definitions, so nothing needs marking when a mask is turned on.
 */
@Singleton
public final class LaterMasks {
    private final Jobs jobs;
    private final DefinitionStore definitions;

    enum MaskError implements ErrorCode {
        MASKED_SINCE,
        OPT_OUTS_EXPOSED;

        @Override
        public Fault fault() {
            return Fault.USER;
        }
    }

    LaterMasks(Jobs jobs, DefinitionStore definitions) {
        this.jobs = jobs;
        this.definitions = definitions;
    }

    /** Throws if the job, or a preview, would read a masked database through a connection that a later model does not cover. */
    void requireCovered(Plan plan) {
        Mask.of(plan).stream()
                .filter(Mask::optsOut)
                .map(Mask::connection)
                .distinct()
                .flatMap(connection -> SecondConnections.exposure(connection, definitions.current()).stream())
                .findFirst()
                .ifPresent(why -> {
                    throw new Failure(MaskError.OPT_OUTS_EXPOSED, why);
                });
    }

    /** Whether any of the job's rows may. */
    boolean missedBy(OpenJob job) {
        return missedBy(job, DataFlow.of(job.frozenPlan()).trace().results()) || hasStoppedUnmasking(job);
    }

    /**
     * Throws unless the caller may see these datasets of the job. Those of a job that unmasked on purpose stay open to admins.
     */
    public void requireReadable(OpenJob job, List<String> datasets, Caller caller) {
        if (job.frozenPlan().unmasks()) {
            caller.require(Role.ADMIN, "Reading the rows of a job that unmasks opted-out records");
        } else if (datasets.stream().anyMatch(dataset -> missedBy(job, dataset))) {
            throw new Failure(
                    CommonError.EXPIRED,
                    "The job ran before a mask or 'pseudonymize' was turned on, so its rows are withheld; run the subscription again");
        }
    }

    /** Throws if a job that does not unmask would get such values from these streams. */
    void requireMasked(Bindings.BoundInput bound) {
        Input input = bound.input();
        Set<String> clean = new HashSet<>();
        for (StoredStream stream : bound.streams()) {
            OpenJob job = jobs.find(stream.jobId()).orElseThrow();
            // Thousands of streams may come of a few plans.
            boolean judged = job.frozenPlan().queries().stream()
                            .allMatch(query -> query.inputs().isEmpty())
                    && !clean.add(job.row.plan);
            if (!judged && missedBy(job, input.dataset())) {
                throw new Failure(
                        MaskError.MASKED_SINCE,
                        "Job %s of '%s' left its stream '%s' before a mask or 'pseudonymize' was turned on. %s, or have an admin set 'unmasked: true' on the query"
                                .formatted(
                                        stream.jobId(),
                                        input.subscription(),
                                        input.dataset(),
                                        input.streams().equals(Input.ALL)
                                                ? "Run that subscription again and shorten its 'keepStreams' until the older streams are gone"
                                                : "Run that subscription again and read the new stream"));
            }
        }
    }

    /**
     * A baseline as a job may compare with it. Of one from before a mask, only the key is left, so that deletes are still
     * found; and nothing if the key may be masked itself.
     */
    Optional<Dataset> usable(String name, Dataset baseline) {
        Optional<OpenJob> left = baseline.parts().stream().findFirst().flatMap(part -> jobs.find(Janitor.jobOf(part)));
        if (left.isEmpty()) {
            return Optional.of(baseline);
        }
        OpenJob job = left.get();
        DataFlow flow = DataFlow.of(job.frozenPlan());
        List<FlowStep> steps = flow.steps().stream()
                .filter(step -> !step.changesKey().isEmpty()
                        && StepResult.datasetOf(name).equals(step.output()))
                .toList();
        List<Lineage> inputs = steps.stream()
                .flatMap(step -> flow.trace().inputsOf(step).stream())
                .toList();
        if (!missedBy(job, inputs) && !hasStoppedUnmasking(job)) {
            return Optional.of(baseline);
        }
        List<String> columns = baseline.columnNames();
        Set<String> key = steps.get(0).changesKey().stream()
                .map(column -> Effect.fold(column.nameIn(columns)))
                .collect(toSet());
        Lineage lineage = Lineage.together(inputs);
        List<Mask> masks = masksToday(job);
        boolean keyShows = key.stream()
                .allMatch(column -> lineage.contents().intact().test(column)
                        && masksOf(job, lineage)
                                .allMatch(mask -> mask.among(masks).shows(column, models())));
        // Columns are matched by name, and no column has an empty one.
        return Optional.of(baseline.named(columns.stream()
                        .map(column -> key.contains(Effect.fold(column)) ? column : "")
                        .toList()))
                .filter(any -> keyShows);
    }

    private boolean missedBy(OpenJob job, String dataset) {
        return missedBy(
                job,
                DataFlow.of(job.frozenPlan()).trace().dataset(dataset).stream().toList());
    }

    private boolean missedBy(OpenJob job, List<Lineage> datasets) {
        Lineage lineage = Lineage.together(datasets);
        List<Mask> masks = masksToday(job);
        return masksOf(job, lineage)
                        .anyMatch(mask -> mask.among(masks)
                                .hidesMore(models(), mask, job.frozenPlan().dataModels()))
                || lineage.streams().stream()
                        .anyMatch(input -> !job.frozenPlan().unmasks()
                                && job.bindings().streamsOf(input).stream()
                                        .flatMap(stream -> jobs.find(stream.jobId()).stream())
                                        .anyMatch(earlier -> missedBy(earlier, input.dataset())));
    }

    private boolean hasStoppedUnmasking(OpenJob job) {
        Definitions saved = definitions.current();
        return job.frozenPlan().unmasks()
                && saved.find(Subscription.class, job.row.subscription)
                        .filter(now -> Unmasking.behind(now, saved).isEmpty())
                        .isPresent();
    }

    private static Stream<Mask> masksOf(OpenJob job, Lineage lineage) {
        return Mask.of(job.frozenPlan()).stream()
                .filter(mask -> lineage.extracts().contains(mask.dataset()));
    }

    private List<Mask> masksToday(OpenJob job) {
        Definitions saved = definitions.current();
        return saved.find(Subscription.class, job.row.subscription)
                .map(now -> Mask.of(Plans.of(saved, now).plan()))
                .orElse(List.of());
    }

    private List<DataModel> models() {
        return definitions.current().all(DataModel.class);
    }
}
