package dev.millrace.publish.deliver;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.publish.Target;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.publish.PublishError;
import java.util.ArrayList;
import java.util.List;

/** The files that go to one target, and what its templates are filled from. {@code index} is its place under {@code to}. */
record Consignment(StageRequest request, int index, Target target, List<Parcel> parcels, Parameters parameters) {
    /** Applies {@code whenEmpty}. */
    static Consignment of(StageRequest request, int index, Target target, List<Parcel> all, Execution execution) {
        List<Parcel> parcels = new ArrayList<>();
        for (Parcel parcel : all) {
            if (parcel.rows() > 0 || target.whenEmpty() == Target.WhenEmpty.PUBLISH) {
                parcels.add(parcel);
            } else if (target.whenEmpty() == Target.WhenEmpty.SKIP) {
                execution.log("%s has no rows, so '%s' does not get it".formatted(parcel.name(), target.connection()));
            } else {
                throw new Failure(
                        PublishError.EMPTY_DATASET,
                        "%s has no rows, and destination '%s' says whenEmpty: fail; check the source and the filters, or choose publish or skip"
                                .formatted(parcel.name(), target.connection()));
            }
        }
        return new Consignment(request, index, target, parcels, Parameters.of(request));
    }

    Parameters parametersFor(Parcel parcel) {
        return parameters.with(Target.DATASET, parcel.label());
    }

    /** The files that must not take the place of another job's. */
    List<Parcel> guarded() {
        if (target.ifExists() == null) {
            return Unrepeatable.among(parcels, request);
        }
        return target.ifExists() == Target.IfExists.FAIL ? parcels : List.of();
    }
}
