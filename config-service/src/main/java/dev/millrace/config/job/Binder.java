package dev.millrace.config.job;

import dev.millrace.config.stream.Bookmarks;
import dev.millrace.config.stream.Streams;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.query.Input;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Extent;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.StreamContents;
import dev.millrace.reporting.Reporting;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.state.ChangeRules;
import dev.millrace.sql.state.Choosers;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Works out what a job starts from when it is admitted: its tables, streams, cursors and baselines. */
@Singleton
final class Binder {
    private final Jobs jobs;
    private final Bookmarks bookmarks;
    private final Streams streams;
    private final LaterMasks masks;
    private final Continuity continuity;
    private final Reporting reporting;

    Binder(
            Jobs jobs,
            Bookmarks bookmarks,
            Streams streams,
            LaterMasks masks,
            Continuity continuity,
            Reporting reporting) {
        this.jobs = jobs;
        this.bookmarks = bookmarks;
        this.streams = streams;
        this.masks = masks;
        this.continuity = continuity;
        this.reporting = reporting;
    }

    /** Throws if the job must not run at all. */
    Bindings bind(OpenJob job) {
        Plan plan = job.frozenPlan();
        DataFlow flow = job.frozenFlow();
        masks.requireCovered(plan);
        if (plan.purpose() == Purpose.RUN) {
            ChangeRules.require(flow);
            if (masks.missedBy(job)) {
                throw new Failure(
                        LaterMasks.MaskError.MASKED_SINCE,
                        "A mask or 'pseudonymize' was turned on while the job waited; start a new one");
            }
        }
        List<Bindings.BoundInput> inputs = plan.queries().stream()
                .flatMap(query -> query.inputs().stream())
                .distinct()
                .map(input ->
                        streams.bind(input, leaderOf(job, input.subscription()).orElse(null), plan.unmasks()))
                .map(bound -> withoutOthersChanges(bound, job))
                .toList();
        if (!plan.unmasks()) {
            inputs.forEach(masks::requireMasked);
        }
        Map<String, String> values = values(job, inputs);
        Bookmarks.Position position = bookmarks.of(flow, values);
        Map<String, Dataset> baselines = new TreeMap<>();
        position.baselines()
                .forEach((name, baseline) ->
                        masks.usable(name, baseline).ifPresent(usable -> baselines.put(name, usable)));
        Bindings bindings = new Bindings(
                reporting.catalog().versions(flow.tablesRead()),
                position.cursors(),
                baselines,
                inputs,
                values,
                position.shared().stream().distinct().toList(),
                position.bases());
        if (plan.purpose() == Purpose.RUN && !plan.subscription().testMode()) {
            continuity.require(job, flow, bindings, position.streams());
        }
        return bindings;
    }

    /** A follower of two leaders gets each one's changes in a job of their own, so here the other's would come again. */
    private Bindings.BoundInput withoutOthersChanges(Bindings.BoundInput bound, OpenJob job) {
        Input input = bound.input();
        boolean others = job.life.context().trigger().type() == Trigger.Type.JOB
                && input.streams().equals(Input.LATEST)
                && leaderOf(job, input.subscription()).isEmpty()
                && job.frozenPlan()
                        .contentsOf(input)
                        .filter(stream -> stream.followed() && (stream.changes() || stream.moved()))
                        .isPresent();
        return !others
                ? bound
                : new Bindings.BoundInput(
                        input,
                        bound.streams().stream()
                                .map(stream -> new Bindings.StoredStream(
                                        stream.jobId(),
                                        stream.createdAt(),
                                        new Dataset(stream.dataset().columns(), List.of()),
                                        Extent.PART,
                                        stream.key()))
                                .toList());
    }

    /** The id of that subscription's job which started this one, directly or through others. */
    private Optional<String> leaderOf(OpenJob job, String subscription) {
        return Optional.ofNullable(job.life.context().trigger().jobId())
                .flatMap(jobs::find)
                .flatMap(leader -> leader.row.subscription.equals(subscription)
                        ? Optional.of(leader.id())
                        : leaderOf(leader, subscription));
    }

    /** What chose the rows of a stream also chooses those that are made of it. */
    private Map<String, String> values(OpenJob job, List<Bindings.BoundInput> inputs) {
        Map<String, String> values = Choosers.valuesOf(job.frozenPlan(), job.life.origin.parameters());
        for (Bindings.BoundInput bound : inputs) {
            List<String> choosers = job.frozenPlan()
                    .contentsOf(bound.input())
                    .map(StreamContents::choosers)
                    .orElse(List.of());
            if (!choosers.isEmpty()
                    && !bound.input().streams().equals(Input.ALL)
                    && !bound.streams().isEmpty()) {
                OpenJob leader = jobs.find(bound.streams().get(0).jobId()).orElseThrow();
                Map<String, String> theirs = new TreeMap<>(leader.life.origin.parameters());
                theirs.putAll(leader.bindings().parameters());
                theirs.keySet().retainAll(choosers);
                values.putAll(theirs);
            }
        }
        return values;
    }
}
