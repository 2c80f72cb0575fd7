package dev.millrace.sql.state;

import static java.util.stream.Collectors.toSet;

import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.step.Effect;
import dev.millrace.sql.flow.FlowSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What is hidden of one table as a plan extracts it.
 *
 * @param table without its schema, in lower case, as columns are
 * @param optsOut whether opt-outs apply, should a data model have any for it
 */
public record Mask(String dataset, String connection, String table, Set<String> pseudonymized, boolean optsOut) {
    /** The opt-outs that mask a table: their flags, and the columns that they leave alone. */
    private record OptOut(Set<String> flags, Set<String> kept) {}

    /** Of each table that the plan extracts. */
    public static List<Mask> of(Plan plan) {
        List<Mask> masks = new ArrayList<>();
        for (FlowSource source : FlowSource.of(plan)) {
            Set<String> hashed = folded(source.options().pseudonymize());
            if (source.extract() instanceof TableExtract table) {
                masks.add(new Mask(
                        source.dataset(), table.connection(), bare(table.table()), hashed, table.maskOptOuts()));
            } else if (source.extract() instanceof ModelExtract records) {
                DataModel model = plan.dataModel(records.model());
                records.exported(model).stream()
                        .filter(object -> records.datasetOf(object).equals(source.dataset()))
                        .forEach(object -> masks.add(new Mask(
                                source.dataset(),
                                model.connection(),
                                bare(model.tableOf(object)),
                                hashed,
                                records.maskOptOuts())));
            }
        }
        return masks;
    }

    /** The mask of the same extract in a later plan. If that has none, this one stands for it, under the later data models. */
    public Mask among(List<Mask> later) {
        return Stream.concat(
                        later.stream().filter(each -> each.dataset.equalsIgnoreCase(dataset)),
                        later.stream().filter(each -> each.table.equals(table)))
                .findFirst()
                .orElse(this);
    }

    /** Whether, under these data models, it hides anything that the earlier mask showed under those. */
    public boolean hidesMore(List<DataModel> models, Mask earlier, List<DataModel> earlierModels) {
        Optional<OptOut> before = earlier.optOut(earlierModels);
        return !earlier.pseudonymized.containsAll(pseudonymized)
                || optOut(models)
                        .filter(now -> before.isEmpty()
                                || !before.get().flags.containsAll(now.flags)
                                || !now.kept.containsAll(before.get().kept))
                        .isPresent();
    }

    public boolean shows(String column, List<DataModel> models) {
        return !pseudonymized.contains(column)
                && optOut(models)
                        .filter(optOut -> !optOut.kept.contains(column))
                        .isEmpty();
    }

    private Optional<OptOut> optOut(List<DataModel> models) {
        return models.stream()
                .filter(model -> optsOut && model.connection().equals(connection))
                .flatMap(model -> model.objects().keySet().stream()
                        .filter(object -> bare(model.tableOf(object)).equals(table) && model.masks(object))
                        .map(object -> new OptOut(
                                flags(model, object),
                                folded(model.object(object).keptWhenMasked()))))
                .reduce((one, other) -> new OptOut(
                        Stream.concat(one.flags.stream(), other.flags.stream()).collect(toSet()),
                        one.kept.stream().filter(other.kept::contains).collect(toSet())));
    }

    private static Set<String> flags(DataModel model, String object) {
        return model.withOwners(object).stream()
                .flatMap(owner -> Stream.ofNullable(model.object(owner).optOut())
                        .map(optOut -> bare(model.tableOf(owner)) + "." + Effect.fold(optOut.column())))
                .collect(toSet());
    }

    private static String bare(String table) {
        return Effect.fold(table.substring(table.lastIndexOf('.') + 1));
    }

    private static Set<String> folded(List<String> columns) {
        return columns.stream().map(Effect::fold).collect(toSet());
    }
}
