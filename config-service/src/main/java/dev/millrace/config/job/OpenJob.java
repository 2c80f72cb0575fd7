package dev.millrace.config.job;

import dev.millrace.config.definition.Definitions;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StepReport;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.json.Json;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.publish.Target;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.PublishedFile;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StepResult;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.Skips;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job's row with its JSON read. */
public final class OpenJob {
    final JobRow row;
    final Lifecycle life;
    private final Json json;
    private @Nullable Plan frozen;
    private @Nullable DataFlow flow;
    private @Nullable Bindings bound;

    OpenJob(JobRow row, Json json) {
        this(row, json.read(row.lifecycle, Lifecycle.class), null, json);
    }

    private OpenJob(JobRow row, Lifecycle life, @Nullable Plan plan, Json json) {
        this.row = row;
        this.life = life;
        this.json = json;
        frozen = plan;
        row.opened = this;
    }

    /** A job that is not saved yet. Throws if the plan can't run with the values that it was given. */
    static OpenJob of(JobContext context, Plan plan, Json json) {
        Subscription subscription = plan.subscription();
        List<StepReport> steps = subscription.enabledSteps().stream()
                .map(step -> StepReport.planned(step, plan))
                .toList();
        Lifecycle.Origin origin = new Lifecycle.Origin(context, Parameters.shown(context, plan), steps);
        OpenJob job = blank(origin, plan, json);
        Stream<String> own =
                plan.purpose() == Purpose.RUN ? Stream.of(subscriptionLock(subscription.name())) : Stream.empty();
        job.row.locks = Stream.concat(
                        own, DataFlow.of(plan).tablesWritten().stream().map(table -> "table:" + table))
                .toArray(String[]::new);
        return job;
    }

    /** A job that can only fail, which is how a trigger tells that its plan can't run. */
    static OpenJob stillborn(JobContext context, Plan plan, Json json) {
        OpenJob job = blank(new Lifecycle.Origin(context, Map.of(), List.of()), plan, json);
        job.row.superseded = true;
        return job;
    }

    private static OpenJob blank(Lifecycle.Origin origin, Plan plan, Json json) {
        JobRow row = new JobRow();
        row.id = origin.context().id();
        row.subscription = plan.subscription().name();
        row.purpose = plan.purpose();
        row.triggerType = origin.context().trigger().type();
        row.scheduledFor = origin.context().trigger().scheduledFor();
        row.queries = plan.queries().stream().map(Query::name).toArray(String[]::new);
        row.locks = new String[0];
        row.connections = connections(plan, Stage.EXTRACT);
        if (plan.purpose() != Purpose.RUN) {
            row.deadline = origin.context().createdAt().plus(TimeLimits.of(plan));
        }
        row.plan = json.write(plan);
        row.data = JobRow.Data.WHOLE;
        OpenJob job = new OpenJob(row, new Lifecycle(origin), plan, json);
        job.save();
        return job;
    }

    /** The outside systems that a stage may have to wait for. */
    private static String[] connections(Plan plan, Stage stage) {
        Subscription subscription = plan.subscription();
        Stream<String> names =
                switch (stage) {
                    case EXTRACT ->
                        plan.purpose() == Purpose.TEST_CONNECTION || plan.purpose() == Purpose.LIST_TABLES
                                ? plan.connections().stream().map(Definition::name)
                                : subscription.enabledExtracts().stream().flatMap(extract -> sourceOf(extract, plan));
                    case TRANSFORM, LOOKUP -> Stream.empty();
                    case PUBLISH ->
                        Stream.ofNullable(subscription.publish())
                                .flatMap(publish -> publish.to().stream())
                                .map(Target::connection);
                };
        return names.filter(name ->
                        Definitions.BUILT_IN.find(Connection.class, name).isEmpty())
                .distinct()
                .toArray(String[]::new);
    }

    private static Stream<String> sourceOf(Extract extract, Plan plan) {
        return extract instanceof ModelExtract records
                ? plan.dataModels().stream()
                        .filter(model -> model.name().equals(records.model()))
                        .map(DataModel::connection)
                : Stream.ofNullable(extract.connection());
    }

    static String subscriptionLock(String name) {
        return "subscription:" + name;
    }

    public String id() {
        return row.id;
    }

    public Results results() {
        return life.results;
    }

    /** The plan as it was when the job was made. */
    public Plan frozenPlan() {
        if (frozen == null) {
            frozen = json.read(row.plan, Plan.class);
        }
        return frozen;
    }

    /** Of the frozen plan. */
    DataFlow frozenFlow() {
        if (flow == null) {
            flow = DataFlow.of(frozenPlan());
        }
        return flow;
    }

    /** The plan that the next stage follows. */
    Plan plan() {
        return Skips.narrow(frozenPlan(), bindings(), life.results);
    }

    List<Stage> stagesWithWork() {
        return DataFlow.of(plan()).stages();
    }

    public Bindings bindings() {
        if (bound == null) {
            bound = row.bindings == null ? Bindings.NONE : json.read(row.bindings, Bindings.class);
        }
        return bound;
    }

    void bind(long admission, Bindings bindings) {
        life.admission = admission;
        row.bindings = json.write(bindings);
        bound = bindings;
    }

    /** Writes the lifecycle back to the row. */
    void save() {
        row.lifecycle = json.write(life);
        row.state = life.state;
        Stage stage = life.current().map(current -> current.name).orElse(null);
        if (stage != null && stage != row.stage) {
            row.connections = connections(frozenPlan(), stage);
        }
        row.stage = stage;
        row.notBefore = life.notBefore;
        row.worker = life.attempt == null ? null : life.attempt.worker();
        row.finishedAt = life.finishedAt;
        if (life.state.ended()) {
            row.deadline = null;
        }
    }

    private List<String> notes(JobContext context) {
        List<String> notes = new ArrayList<>();
        if (context.testMode()) {
            notes.add(
                    "Test mode: nothing is published or loaded, and no cursor or stream moves. Set 'testMode: false' to run it for real.");
        }
        if (context.trigger().type() == Trigger.Type.JOB) {
            bindings()
                    .skipped()
                    .forEach(input -> notes.add(Extraction.SKIP_NOTE
                            + "the job of '%s' that led to this one left no stream '%s'"
                                    .formatted(input.subscription(), input.dataset())));
        }
        return notes;
    }

    public Job view() {
        JobContext context = life.origin.context();
        Results results = life.results;
        Stream<StepReport> toCome = life.state == JobState.SUCCEEDED
                ? Stream.empty()
                : life.origin.steps().stream().skip(results.steps().size());

        return new Job(
                row.id,
                row.subscription,
                life.state,
                context.mode(),
                context.testMode(),
                context.trigger(),
                life.origin.parameters(),
                context.createdAt(),
                life.startedAt,
                life.finishedAt,
                life.stages.stream().map(StageRun::report).toList(),
                results.extracts().stream().map(Extraction::report).toList(),
                Stream.concat(results.steps().stream().map(StepResult::report), toCome)
                        .toList(),
                results.tables(),
                results.files().stream().map(PublishedFile::report).toList(),
                results.deliveries(),
                notes(context),
                List.of(),
                life.error);
    }
}
