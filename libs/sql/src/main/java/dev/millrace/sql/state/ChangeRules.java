package dev.millrace.sql.state;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.publish.Load;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.StreamContents;
import dev.millrace.model.step.Effect;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.Contents;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowSource;
import dev.millrace.sql.flow.FlowStep;
import dev.millrace.sql.flow.Lineage;
import dev.millrace.sql.flow.Origin;
import dev.millrace.sql.flow.TracedStep;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Finds where a subscription would give a wrong result since a dataset holds only changes. Saving refuses it, and so does a job. */
public final class ChangeRules {
    private static final String IF_MEANT = "If it is meant, set 'changesOnly: true' on the query";

    private final DataFlow flow;
    private final Subscription subscription;
    private final List<Problem> problems = new ArrayList<>();

    private ChangeRules(DataFlow flow) {
        this.flow = flow;
        subscription = flow.plan().subscription();
    }

    public static List<Problem> brokenBy(DataFlow flow) {
        ChangeRules rules = new ChangeRules(flow);
        rules.checkExtracts();
        rules.checkInputs();
        flow.trace().steps().stream().filter(step -> !step.meant()).forEach(rules::checkStep);
        rules.checkLoads();
        Basis.all(flow).forEach(rules::checkPartners);
        return List.copyOf(rules.problems);
    }

    /** Throws the first problem under its own code. */
    public static void require(DataFlow flow) {
        brokenBy(flow).stream().findFirst().ifPresent(problem -> {
            throw new Failure(ChangeError.valueOf(problem.code()), problem.toString());
        });
    }

    private void checkExtracts() {
        if (subscription.publish() == null && subscription.enabledLoads().isEmpty()) {
            return;
        }
        Set<Integer> used = flow.sources().stream()
                .filter(source -> source.kept() || flow.isUsed(source.dataset()))
                .map(FlowSource::index)
                .collect(toCollection(HashSet::new));
        for (FlowSource source : flow.sources()) {
            if (source.delta() && used.add(source.index())) {
                refuse(
                        "extract[%s]".formatted(source.index()),
                        ChangeError.UNDELIVERED_EXTRACT,
                        "Nothing reads, publishes or loads '%s', yet each job would move its cursor past the new rows. Name it under 'publish.datasets' or 'load', disable it, or set 'keep: true' to keep it only as a stream"
                                .formatted(source.dataset()));
            }
        }
    }

    private void checkInputs() {
        for (FlowStep step : flow.steps()) {
            if (step.step() instanceof QueryStep named) {
                Stream<String> made = flow.steps().stream()
                        .filter(earlier -> earlier.index() < step.index())
                        .map(FlowStep::output)
                        .filter(Objects::nonNull);
                checkInputs(
                        flow.plan().query(named.query()),
                        step.path(),
                        Stream.concat(flow.extracted().stream(), made).toList());
            }
        }
        flow.parameterQueries().forEach(query -> checkInputs(query, "parameters", flow.extracted()));
    }

    private void checkInputs(Query query, String path, List<String> datasets) {
        query.inputs().stream()
                .filter(input -> datasets.stream().anyMatch(input.as()::equalsIgnoreCase))
                .forEach(input -> refuse(
                        path,
                        ChangeError.INPUT_HIDES_DATASET,
                        "Query '%s' has an input called '%s', so it would read an earlier job's stream in place of this job's dataset. Give the input another name with 'as', or remove it"
                                .formatted(query.name(), input.as())));
    }

    private void checkStep(TracedStep traced) {
        FlowStep step = traced.step();
        Contents result = traced.result();
        if (!step.changesKey().isEmpty()
                && Lineage.together(flow.trace().inputsOf(step)).contents().holdsChanges()) {
            refuse(
                    step.path(),
                    ChangeError.CHANGES_ON_DELTA,
                    "'%s' holds only changes, so every row that it leaves out would count as deleted; remove this step, or extract in full"
                            .formatted(step.inputs().get(0)));
        }
        if (traced.joinsDeltas()) {
            refuse(
                    step.path(),
                    ChangeError.JOINS_DELTAS,
                    "%s joins changes with changes, in %s, so a changed row finds only partners that changed too. Extract all but one in full, or join reporting tables; a data model's parents come along with 'related'. %s"
                            .formatted(step.label(), changesReadBy(step), IF_MEANT));
        }
        if (result.hasLostDeletes()) {
            refuse(
                    step.path(),
                    ChangeError.DELETES_DROPPED,
                    "%s leaves out the column _change, so deleted rows would pass for live ones. Keep the column, or first filter on it%s"
                            .formatted(
                                    step.label(),
                                    step.step() instanceof QueryStep
                                            ? ", as in WHERE _change <> 'delete'; a load needs the column. " + IF_MEANT
                                            : ""));
        }
        if (!step.tablesWritten().isEmpty() && (result.holdsChanges() || result.isMergedInto(step.tablesWritten()))) {
            checkTables(step, result);
        }
    }

    private void checkTables(FlowStep step, Contents result) {
        String table = step.tablesWritten().get(0);
        if (!result.isMergedInto(step.tablesWritten())) {
            refuse(
                    step.path(),
                    ChangeError.DELTA_NOT_MERGED,
                    "%s writes '%s' from %s, which holds only changes, so the table would lose or repeat rows. Add with UNION ALL the rows of %2$s whose key is not among the changes, or extract in full. %4$s"
                            .formatted(step.label(), table, changesReadBy(step), IF_MEANT));
        } else if (result.totals().stream().anyMatch(Effect.Total.PLAIN::equals)) {
            refuse(
                    step.path(),
                    ChangeError.PARTIAL_TOTALS,
                    "%s would put totals, ranks or limits over the rows of one job alone into '%s'. Extract in full, or load the rows and add them up in a subscription that runs after this one. %s"
                            .formatted(step.label(), table, IF_MEANT));
        } else if (result.origins().stream().anyMatch(Origin.Compared.class::isInstance)) {
            refuse(
                    step.path(),
                    ChangeError.DELTA_NOT_MERGED,
                    "%s merges the rows of a changes step into '%s'. The table is saved even if the job fails later, while the step then compares with an older job, so the two would drift apart. Write the table from the whole dataset. %s"
                            .formatted(step.label(), table, IF_MEANT));
        } else {
            checkFollowed(step.path(), result, table);
        }
    }

    private void checkLoads() {
        for (int index = 0; index < subscription.load().size(); index++) {
            Load load = subscription.load().get(index);
            String path = "load[%s]".formatted(index);
            if (load.enabled() && load.mode() == null) {
                flow.trace().dataset(load.dataset()).ifPresent(lineage -> checkLoad(load, path, lineage));
            }
        }
    }

    private void checkLoad(Load load, String path, Lineage lineage) {
        Contents contents = lineage.contents();
        Set<String> key = load.key().stream().map(Effect::fold).collect(toSet());
        // Keeping one row for each key is what a merge does too.
        if (contents.totals().stream()
                .filter(total -> !total.againstTable() || !contents.isMergedInto(List.of(load.table())))
                .anyMatch(total -> key.isEmpty()
                        || !total.per().equals(key)
                        || !contents.markers().isEmpty())) {
            refuse(
                    path,
                    ChangeError.PARTIAL_TOTALS,
                    "Dataset '%s' has totals, ranks, limits or joins over the rows of one job alone, and they would overwrite those of all rows in table '%s'. Extract in full, or load the rows and add them up in a subscription that runs after this one. If it is meant, give the load a 'mode', or the query 'changesOnly: true'"
                            .formatted(load.dataset(), load.table()));
        }
        if (!contents.markers().isEmpty() && !contents.markers().contains(Column.CHANGE)) {
            refuse(
                    path,
                    ChangeError.DELETES_DROPPED,
                    "Dataset '%s' has its deletes, but no column _change, so they would stay in table '%s'. Keep that column under its name, or set 'mode: merge' to keep deleted rows"
                            .formatted(load.dataset(), load.table()));
        }
        if (lineage.steps().stream().noneMatch(TracedStep::meant)) {
            checkFollowed(path, contents, load.table());
            checkRemovals(load, path, lineage);
        }
    }

    /** A merge must be able to remove the rows that a whole load would not have. */
    private void checkRemovals(Load load, String path, Lineage lineage) {
        Contents contents = lineage.contents();
        if (contents.holdsChanges() && lineage.testsChangeColumn()) {
            refuse(
                    path,
                    ChangeError.DELETES_DROPPED,
                    "A condition on _change keeps some changes from table '%s', such as its deletes. Load them all with that column, or set 'mode: merge' if the table is to miss them"
                            .formatted(load.table()));
        }
        boolean rereadable =
                Basis.all(flow).stream().anyMatch(basis -> contents.origins().contains(basis.origin()));
        if (rereadable
                && contents.totals().isEmpty()
                && !lineage.readsTable(load.table())
                && new RowConditions(flow).narrows(lineage)
                && contents.origins().size() == 1
                && !load.key().isEmpty()
                && load.key().stream()
                        .allMatch(column ->
                                contents.source().apply(Effect.fold(column)).isEmpty())) {
            refuse(
                    path,
                    ChangeError.STALE_ROWS,
                    "A row that stops meeting a condition would stay in table '%s', as its key is not a plain column of the changes. Select that column as it is, or set 'mode: merge' to keep such rows"
                            .formatted(load.table()));
        }
        for (Origin origin : contents.origins()) {
            if (origin instanceof Origin.Streamed stream
                    && flow.plan()
                            .contentsOf(stream.input())
                            .filter(StreamContents::narrowed)
                            .isPresent()) {
                refuse(
                        path,
                        ChangeError.STALE_ROWS,
                        "Subscription '%s' leaves a row out of its changes once it stops meeting a condition, so it would stay in table '%s'. Move the condition or the load into the other subscription, or set 'mode: merge' to keep such rows"
                                .formatted(stream.input().subscription(), load.table()));
            }
        }
    }

    /** When what the changes meet has changed, a job reads them all again, unless it can't or would deliver them twice. */
    private void checkPartners(Basis basis) {
        boolean streamed = basis.origin() instanceof Origin.Streamed;
        if (problems.isEmpty() && !basis.partners().isEmpty() && (streamed || basis.feedsOthers())) {
            Load load = basis.loads().get(0);
            refuse(
                    "load[%s]".formatted(subscription.load().indexOf(load)),
                    ChangeError.STALE_ROWS,
                    "Table '%s' gets the changes of '%s' together with %s, so its other rows go out of date when that changes. They can't be read again, since %s. %s, or set 'mode: merge' to keep each row as it was worked out"
                            .formatted(
                                    load.table(),
                                    basis.origin().dataset(),
                                    String.join(" and ", basis.partners()),
                                    streamed
                                            ? "they are a stream"
                                            : "a file, an append or a follower would get them twice",
                                    streamed
                                            ? "Load them as they are and join when you read the table"
                                            : "Give the load a subscription of its own"));
        }
    }

    private void checkFollowed(String path, Contents contents, String table) {
        for (Origin origin : contents.origins()) {
            if (origin instanceof Origin.Streamed stream
                    && stream.input().streams().equals(Input.LATEST)
                    && flow.plan()
                            .contentsOf(stream.input())
                            .filter(StreamContents::followed)
                            .isEmpty()) {
                refuse(
                        path,
                        ChangeError.CHANGES_NOT_FOLLOWED,
                        "Table '%s' gets only the latest changes of '%s', so it would miss those of every job in between. Add triggers: {after: [{subscription: %2$s}]}. %3$s"
                                .formatted(table, stream.input().subscription(), IF_MEANT));
            }
        }
    }

    private String changesReadBy(FlowStep step) {
        return Lineage.together(flow.trace().inputsOf(step)).contents().origins().stream()
                .filter(Origin::changes)
                .map(origin -> "'" + origin.dataset() + "'")
                .collect(joining(" and "));
    }

    private void refuse(String path, ChangeError code, String message) {
        problems.add(new Problem(path, code.name(), message));
    }
}
