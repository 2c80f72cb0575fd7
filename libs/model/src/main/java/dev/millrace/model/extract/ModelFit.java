package dev.millrace.model.extract;

import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.failure.Problem;
import java.util.ArrayList;
import java.util.List;

/** Judges a model extract against its data model: on save, and again in each job, since the model may have changed. */
public final class ModelFit {
    private final ModelExtract extract;
    private final DataModel model;
    private final List<Problem> problems = new ArrayList<>();

    private ModelFit(ModelExtract extract, DataModel model) {
        this.extract = extract;
        this.model = model;
    }

    /** Their paths start inside the extract. */
    public static List<Problem> problems(ModelExtract extract, DataModel model) {
        ModelFit fit = new ModelFit(extract, model);
        extract.objects().named().forEach(fit::checkObject);
        fit.checkOptions();
        return fit.problems;
    }

    private void checkObject(String object, TableOptions options) {
        String path = "objects." + object;
        if (!model.objects().containsKey(object)) {
            add(
                    path,
                    "UNKNOWN_OBJECT",
                    "Data model '%s' has no object '%s'; choose one of %s"
                            .formatted(
                                    model.name(),
                                    object,
                                    String.join(", ", model.objects().keySet())));
        } else if (options.delta() != null && !extract.delta()) {
            add(path + ".delta", "INVALID_VALUE", "The extract says delta: false; remove one of the two");
        } else if (options.delta() != null && extract.deltaOf(model, object) == null) {
            add(
                    path + ".delta.column",
                    "MISSING_FIELD",
                    "Object '%s' has no 'changed' column in the model; name the cursor column here".formatted(object));
        } else if (options.limit() != null && extract.isDelta(model, extract.datasetOf(object))) {
            add(
                    path + ".limit",
                    TableOptions.LIMIT_ON_DELTA,
                    "'%s' is read as a delta, which would lose the rows beyond its limit; remove 'limit', or give the extract delta: false"
                            .formatted(object));
        } else if (options.limit() != null && extract.levels() > 0) {
            add(
                    path + ".limit",
                    "INVALID_VALUE",
                    "Related records would come also for the rows beyond the limit; narrow '%s' with 'filter' instead"
                            .formatted(object));
        }
    }

    private void checkOptions() {
        if (extract.includeReference() && model.reference() == null) {
            add(
                    "includeReference",
                    "INVALID_VALUE",
                    "Data model '%s' names no 'reference' table; add one there, or remove this"
                            .formatted(model.name()));
        }
        if (!extract.recordStates().isEmpty()
                && model.objects().values().stream().allMatch(object -> object.recordState() == null)) {
            add(
                    "recordStates",
                    "INVALID_VALUE",
                    "No object of data model '%s' has a 'recordState' column; add one there, or remove this"
                            .formatted(model.name()));
        }
    }

    private void add(String path, String code, String message) {
        problems.add(new Problem(path, code, message));
    }
}
