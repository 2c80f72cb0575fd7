package dev.millrace.publish.deliver;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.publish.Archive;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.step.Step;
import dev.millrace.model.step.TabularStep;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowSource;
import dev.millrace.sql.flow.Lineage;
import java.util.List;
import java.util.Set;

/** Tells the files whose rows no later job delivers again: changes, and what is made from source files that are moved away. */
final class Unrepeatable {
    private Unrepeatable() {}

    /** It goes by the plan. A first or a full job's file holds everything, but the changes that follow build on it. */
    static List<Parcel> among(List<Parcel> parcels, StageRequest request) {
        DataFlow flow = DataFlow.of(request.plan());
        Subscription subscription = request.plan().subscription();
        if (requireNonNull(subscription.publish()).archive() != Archive.ZIP) {
            return parcels.stream()
                    .filter(parcel -> isUnrepeatable(parcel.label(), flow))
                    .toList();
        }
        // The archive that is there may hold a dataset that this job has skipped.
        boolean skipsSome = request.results().extracts().stream().anyMatch(Extraction::skipped);
        boolean any = flow.published().stream().anyMatch(dataset -> isUnrepeatable(dataset, flow))
                || (skipsSome
                        && (flow.sources().stream().anyMatch(source -> source.delta() || isMoved(source))
                                || subscription.steps().stream().anyMatch(Unrepeatable::compares)));
        return any ? parcels : List.of();
    }

    private static boolean isUnrepeatable(String dataset, DataFlow flow) {
        Set<String> extracts = Lineage.of(flow, dataset).map(Lineage::extracts).orElse(Set.of());
        return flow.holdsChanges(dataset)
                || flow.sources().stream().anyMatch(source -> isMoved(source) && extracts.contains(source.dataset()));
    }

    private static boolean isMoved(FlowSource source) {
        return source.extract() instanceof FileExtract files && files.moveTo() != null;
    }

    private static boolean compares(Step step) {
        return step instanceof TabularStep tabular
                && !tabular.operation().changesKey().isEmpty();
    }
}
