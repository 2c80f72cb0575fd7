package dev.millrace.sql.flow;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.connection.ReportingConnection;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.job.Stage;
import dev.millrace.model.publish.DatasetSelection;
import dev.millrace.model.publish.Publish;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.step.Effect;
import dev.millrace.model.step.Step;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.ColumnUse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each part of a job reads and writes, worked out from its plan alone. */
public final class DataFlow {
    private final Plan plan;
    private final Subscription subscription;
    private final List<FlowSource> sources;
    private final Map<String, Holding> extracts = new LinkedHashMap<>();
    private final List<FlowStep> steps = new ArrayList<>();
    private final List<Query> parameterQueries;
    private final StepWalk walk;
    private @Nullable Trace trace;

    private DataFlow(Plan plan) {
        this.plan = plan;
        subscription = plan.subscription();
        sources = FlowSource.of(plan);
        sources.forEach(source -> extracts.put(source.dataset(), new Holding(source.dataset(), true)));
        walk = new StepWalk(plan, extracts.values());
        parameterQueries = ParameterQueries.of(plan);
        for (Query query : parameterQueries) {
            QueryReads reads = QueryReads.of(query);
            reads.datasets()
                    .forEach(dataset -> walk.find(dataset).ifPresent(held -> held.read(reads.columnsOf(dataset))));
        }
        for (int index = 0; index < subscription.steps().size(); index++) {
            Step step = subscription.steps().get(index);
            if (step.enabled()) {
                steps.add(walk.follow(index, step));
            }
        }
    }

    /** Fails if the plan lacks a query or a data model, or if a query or a rule can't be read. */
    public static DataFlow of(Plan plan) {
        return new DataFlow(plan);
    }

    public Plan plan() {
        return plan;
    }

    /** It is worked out on first use, since most readers of a flow need none. */
    public Trace trace() {
        if (trace == null) {
            trace = new Trace(plan, this);
        }
        return trace;
    }

    public List<FlowSource> sources() {
        return sources;
    }

    public List<String> extracted() {
        return List.copyOf(extracts.keySet());
    }

    /** The enabled steps, in order. */
    public List<FlowStep> steps() {
        return List.copyOf(steps);
    }

    /** The enabled step at this place under {@code steps}. */
    public FlowStep step(int index) {
        return steps.stream().filter(step -> step.index() == index).findFirst().orElseThrow();
    }

    /** The queries that give {@code queryResult} parameters their values. */
    public List<Query> parameterQueries() {
        return parameterQueries;
    }

    /** Every dataset there is after the last step. */
    public List<String> datasets() {
        return walk.datasets().stream().map(Holding::name).toList();
    }

    /** The datasets that are delivered: none without {@code publish}. */
    public List<String> published() {
        Publish publish = subscription.publish();
        if (publish == null) {
            return List.of();
        }
        DatasetSelection chosen = publish.datasets();
        if (chosen != null && !chosen.all()) {
            return chosen.names().stream()
                    .map(name -> walk.find(name).map(Holding::name).orElse(name))
                    .distinct()
                    .toList();
        }
        // Disabling every step must not let the raw extracts out, so disabled steps count here.
        boolean everything = chosen != null || subscription.steps().isEmpty();
        return walk.datasets().stream()
                .filter(held -> everything || held.isResult() || held.name().equals(ModelExtract.REFERENCE))
                .map(Holding::name)
                .toList();
    }

    /** Whether the name stands, to the end, for an extract that only steps read. Such a dataset is no stream. */
    public boolean isIntermediate(String dataset) {
        Holding extract = extracts.get(dataset);
        return extract != null && !isReplaced(extract) && !isStoredWhole(extract);
    }

    /** Whether a step or a parameter's query reads the extract, or it leaves the job as it is. */
    public boolean isUsed(String dataset) {
        Holding extract = requireNonNull(extracts.get(dataset));
        return extract.isConsumed()
                || leaves(extract)
                || parameterQueries.stream()
                        .anyMatch(query -> QueryReads.of(query).datasets().contains(Effect.fold(dataset)));
    }

    /** The columns to read from the source of an extract. */
    public ColumnUse neededColumns(String dataset) {
        Holding extract = extracts.get(dataset);
        return extract == null || isStoredWhole(extract) ? ColumnUse.ALL : extract.columnsRead();
    }

    /** Whether the dataset, after the last step, may hold only changes. */
    public boolean holdsChanges(String dataset) {
        return trace().dataset(dataset)
                .filter(lineage -> lineage.contents().holdsChanges())
                .isPresent();
    }

    /** Lookup, custom and reporting tables, each with its suffix. */
    public Set<String> tablesRead() {
        Set<String> tables = new TreeSet<>();
        steps.forEach(step -> tables.addAll(step.tablesRead()));
        parameterQueries.forEach(query -> tables.addAll(QueryReads.of(query).tables()));
        for (FlowSource source : sources) {
            if (source.extract() instanceof TableExtract table
                    && table.connection().equals(ReportingConnection.NAME)) {
                tables.addAll(table.tablesRead());
            }
        }
        return tables;
    }

    /** The tables that the job changes, each with its suffix. */
    public Set<String> tablesWritten() {
        Set<String> tables = new TreeSet<>(Stream.ofNullable(plan.uploadTable()).toList());
        if (plan.purpose() == Purpose.RUN) {
            steps.forEach(step -> tables.addAll(step.tablesWritten()));
            subscription.enabledLoads().stream()
                    .filter(load -> !subscription.testMode())
                    .forEach(load -> tables.add(load.table()));
        }
        return tables;
    }

    /** The stages that have work to do, in order. */
    public List<Stage> stages() {
        return switch (plan.purpose()) {
            case TEST_CONNECTION, LIST_TABLES -> List.of(Stage.EXTRACT);
            case UPLOAD -> List.of(Stage.EXTRACT, Stage.LOOKUP);
            case RUN, PREVIEW ->
                Arrays.stream(Stage.values()).filter(this::hasWork).toList();
        };
    }

    private boolean hasWork(Stage stage) {
        boolean run = plan.purpose() == Purpose.RUN;
        return switch (stage) {
            case EXTRACT -> !subscription.enabledExtracts().isEmpty();
            case TRANSFORM -> !steps.isEmpty() || !parameterQueries.isEmpty();
            case LOOKUP ->
                run && steps.stream().anyMatch(step -> !step.tablesWritten().isEmpty());
            case PUBLISH -> run && !subscription.testMode() && delivers();
        };
    }

    private boolean delivers() {
        boolean movesFiles = sources.stream().anyMatch(FlowSource::moves);
        return subscription.publish() != null || !subscription.enabledLoads().isEmpty() || movesFiles;
    }

    private boolean isReplaced(Holding extract) {
        return walk.find(extract.name()).filter(extract::equals).isEmpty();
    }

    private boolean leaves(Holding extract) {
        String name = extract.name();
        return !isReplaced(extract)
                && (published().contains(name)
                        || subscription.enabledLoads().stream()
                                .anyMatch(load -> load.dataset().equalsIgnoreCase(name))
                        || plan.followedDatasets().contains(name));
    }

    /** A preview shows its extracts, so it reads them whole. */
    private boolean isStoredWhole(Holding extract) {
        String name = extract.name();
        return !extract.isConsumed()
                || plan.purpose() != Purpose.RUN
                || leaves(extract)
                || sources.stream().anyMatch(source -> source.dataset().equals(name) && source.whole());
    }
}
