package dev.millrace.config.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.millrace.api.Caller;
import dev.millrace.api.Role;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Plans;
import dev.millrace.config.definition.SecondConnections;
import dev.millrace.config.definition.Unmasking;
import dev.millrace.model.connection.ReportingConnection;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.Query;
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
import org.jspecify.annotations.Nullable;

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
        return exposes(job, job.frozenFlow().trace().results(), null, Set.of()) || hasStoppedUnmasking(job);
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
        DataFlow flow = job.frozenFlow();
        List<FlowStep> steps = flow.steps().stream()
                .filter(step -> !step.changesKey().isEmpty()
                        && StepResult.datasetOf(name).equals(step.output()))
                .toList();
        List<Lineage> inputs = steps.stream()
                .flatMap(step -> flow.trace().inputsOf(step).stream())
                .toList();
        if (!exposes(job, inputs, null, Set.of()) && !hasStoppedUnmasking(job)) {
            return Optional.of(baseline);
        }
        List<String> columns = baseline.columnNames();
        Set<String> key = steps.get(0).changesKey().stream()
                .map(column -> Effect.fold(column.nameIn(columns)))
                .collect(toSet());
        boolean keyShows = key.stream().noneMatch(column -> exposes(job, inputs, column, Set.of()))
                && (!hasStoppedUnmasking(job)
                        || (exposes(job, inputs, null, Set.of())
                                && job.frozenPlan().queries().stream().noneMatch(Query::unmasked)));
        // Columns are matched by name, and no column has an empty one.
        return Optional.of(baseline.named(columns.stream()
                        .map(column -> key.contains(Effect.fold(column)) ? column : "")
                        .toList()))
                .filter(any -> keyShows);
    }

    private boolean missedBy(OpenJob job, String dataset) {
        return exposes(job, lineageOf(job, dataset), null, Set.of());
    }

    /**
     * Follows the rows back through the streams and the stored tables that they came from.
     *
     * @param column the only one of interest; null for any
     * @param passed the subscriptions on the way here
     */
    private boolean exposes(OpenJob job, List<Lineage> datasets, @Nullable String column, Set<String> passed) {
        if (passed.contains(job.row.subscription) || !hasAnyMask()) {
            return false;
        }
        Lineage lineage = Lineage.together(datasets);
        String source = column == null
                ? null
                : lineage.contents().source().apply(column).orElse(null);
        List<Mask> today = masksToday(job);
        Set<String> way =
                Stream.concat(passed.stream(), Stream.of(job.row.subscription)).collect(toSet());
        return masksOf(job, lineage)
                        .anyMatch(mask -> mask.among(today)
                                        .hidesMore(
                                                models(), mask, job.frozenPlan().dataModels())
                                && (source == null || !mask.among(today).shows(source, models())))
                || lineage.streams().stream()
                        .filter(input -> !job.frozenPlan().unmasks())
                        .anyMatch(input -> job.bindings().streamsOf(input).stream()
                                .flatMap(stream -> jobs.find(stream.jobId()).stream())
                                .anyMatch(
                                        earlier -> exposes(earlier, lineageOf(earlier, input.dataset()), source, way)))
                || tablesRead(job, lineage)
                        .anyMatch(table -> writersBefore(job, table)
                                .anyMatch(writer -> exposes(writer, writtenTo(writer, table), source, way)));
    }

    private static Stream<String> tablesRead(OpenJob job, Lineage lineage) {
        Stream<String> extracted = masksOf(job, lineage)
                .filter(mask -> mask.connection().equals(ReportingConnection.NAME))
                .map(Mask::table);
        return Stream.concat(extracted, lineage.steps().stream().flatMap(step -> step.step().tablesRead().stream()))
                .distinct();
    }

    /** The last job that wrote the table before this one ran. A job that has yet to read it gets it as everyone does. */
    private Stream<OpenJob> writersBefore(OpenJob job, String table) {
        Definitions saved = definitions.current();
        return saved.all(Subscription.class).stream()
                .filter(writer -> job.life.state.ended() && job.life.startedAt != null)
                .filter(writer -> writer.enabledLoads().stream()
                                .anyMatch(load -> load.table().equals(table))
                        || saved.queriesOf(writer).stream()
                                .anyMatch(query -> query.output().tables().contains(table)))
                .flatMap(writer -> jobs.lastSucceeded(writer.name(), requireNonNull(job.life.startedAt)).stream());
    }

    private static List<Lineage> writtenTo(OpenJob job, String table) {
        Stream<Lineage> loaded = job.frozenPlan().subscription().enabledLoads().stream()
                .filter(load -> load.table().equals(table))
                .flatMap(load -> lineageOf(job, load.dataset()).stream());
        Stream<Lineage> saved = job.frozenFlow().trace().results().stream()
                .filter(made -> made.maker()
                        .filter(step -> step.tablesWritten().contains(table))
                        .isPresent());
        return Stream.concat(loaded, saved).toList();
    }

    private static List<Lineage> lineageOf(OpenJob job, String dataset) {
        return job.frozenFlow().trace().dataset(dataset).stream().toList();
    }

    /** Most installations have none, and then no earlier job need be read. */
    private boolean hasAnyMask() {
        return !models().isEmpty()
                || definitions.current().all(Subscription.class).stream()
                        .flatMap(subscription -> subscription.extract().stream())
                        .anyMatch(extract -> extract instanceof TableExtract table
                                && !table.pseudonymize().isEmpty());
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
