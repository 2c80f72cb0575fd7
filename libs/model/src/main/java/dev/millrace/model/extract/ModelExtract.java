package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.datamodel.Relation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records of a data model's objects, a dataset for each object.
 *
 * @param recordStates none means every state
 * @param delta false to read everything in each job, also of the objects that have a {@code changed} column
 */
public record ModelExtract(
        String model,
        Boolean enabled,
        ObjectSelection objects,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> recordStates,
        @Nullable Related related,
        Boolean includeReference,
        Boolean maskOptOuts,
        Boolean delta)
        implements Extract {

    /** The dataset of the model's reference table. */
    public static final String REFERENCE = "reference";

    /** Adds the selected records' parents and owned records, and theirs in turn, {@code levels} times. */
    public record Related(Integer levels, Boolean applyFilters) {
        private static final int MAX_LEVELS = 10;

        public Related {
            levels = requireNonNullElse(levels, 1);
            if (levels < 0 || levels > MAX_LEVELS) {
                throw invalid("levels", "INVALID_VALUE", "'levels' must be from 0 to " + MAX_LEVELS);
            }
            applyFilters = requireNonNullElse(applyFilters, false);
        }
    }

    public ModelExtract {
        required(model, "model");
        enabled = requireNonNullElse(enabled, true);
        objects = requireNonNullElse(objects, ObjectSelection.ALL);
        recordStates = listOf(recordStates);
        includeReference = requireNonNullElse(includeReference, false);
        maskOptOuts = requireNonNullElse(maskOptOuts, true);
        delta = requireNonNullElse(delta, true);
    }

    @Override
    public @Nullable String connection() {
        return null;
    }

    public int levels() {
        return related == null ? 0 : related.levels();
    }

    /** The objects whose records are read for their own sake, in the model's order. */
    public List<String> selected(DataModel dataModel) {
        return dataModel.objects().keySet().stream()
                .filter(object -> objects.all() || objects.named().containsKey(object))
                .filter(object -> options(object).enabled())
                .toList();
    }

    /** The selected objects, then those that {@code related} reaches. */
    public List<String> exported(DataModel dataModel) {
        Set<String> reached = new LinkedHashSet<>(selected(dataModel));
        for (int level = 0; level < levels(); level++) {
            reached.addAll(dataModel.relations().stream()
                    .filter(relation -> reached.contains(relation.from())
                            && options(relation.to()).enabled())
                    .map(Relation::to)
                    .toList());
        }
        return List.copyOf(reached);
    }

    public TableOptions options(String object) {
        return objects.named().getOrDefault(object, TableOptions.NONE);
    }

    public String datasetOf(String object) {
        return requireNonNullElse(options(object).as(), object);
    }

    public List<String> datasets(DataModel dataModel) {
        return Stream.concat(
                        exported(dataModel).stream().map(this::datasetOf),
                        Stream.of(REFERENCE).filter(name -> includeReference))
                .toList();
    }

    /** The options behind one of {@link #datasets}. */
    public TableOptions optionsOf(String dataset) {
        return objects.named().keySet().stream()
                .filter(object -> datasetOf(object).equals(dataset))
                .findFirst()
                .map(this::options)
                .orElse(TableOptions.NONE);
    }

    /** How the changes of an object are found; null if they are not. */
    public @Nullable Delta deltaOf(DataModel dataModel, String object) {
        Delta given = requireNonNullElse(options(object).delta(), new Delta(null, null, null));
        String column = given.column() == null ? dataModel.object(object).changed() : given.column();
        return delta && column != null ? new Delta(column, given.lookBack(), given.filter()) : null;
    }

    /** Whether a delta job may leave records out of one of {@link #datasets}. */
    public boolean isDelta(DataModel dataModel, String dataset) {
        List<String> exported = exported(dataModel);
        Set<String> tracked = exported.stream()
                .filter(object -> deltaOf(dataModel, object) != null)
                .collect(toSet());
        return exported.stream()
                .filter(object -> datasetOf(object).equals(dataset))
                .filter(object -> !maskOptOuts || seesOptOuts(dataModel, object, tracked))
                .anyMatch(object -> selected(dataModel).contains(object)
                        ? dataModel.withOwners(object).stream().anyMatch(tracked::contains)
                        : !tracked.isEmpty());
    }

    /** A delta finds the opt-outs of a tracked object and of its owners, and brings what that object owns. */
    private static boolean seesOptOuts(DataModel dataModel, String object, Set<String> tracked) {
        return dataModel.withOwners(object).stream()
                .takeWhile(each -> !tracked.contains(each))
                .allMatch(each -> dataModel.object(each).optOut() == null);
    }
}
