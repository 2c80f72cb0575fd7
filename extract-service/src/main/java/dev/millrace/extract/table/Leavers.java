package dev.millrace.extract.table;

import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.extract.TableOptions;
import dev.millrace.model.json.Json;
import dev.millrace.model.parameter.Placeholders;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.sql.Expression;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.flow.Lineage;
import java.util.List;
import java.util.Set;

/**
 * Finds the changed rows of a delta that no longer meet its conditions, such as an order that is not open any more. They
 * are not delivered, so a load that merges would keep them as they were.
 */
final class Leavers {
    private static final Set<String> BINDS_LOOSER = Set.of("or", "xor", "|", "between", "case");

    private Leavers() {}

    /**
     * Call it before the snapshot.
     *
     * @param unique the columns that no two rows of the table share; with another key, a row that still matches might be removed
     */
    static List<Read> plan(SourceJob job, Output output, Deltas deltas, List<String> unique) {
        Selection selection = output.selection();
        List<Field> key = selection.key().stream()
                .flatMap(column -> selection.fieldOf(column).stream())
                .filter(field -> field.type() == null)
                .toList();
        boolean keyed = !key.isEmpty()
                && key.stream().map(field -> field.source().name()).toList().equals(unique);
        if (!keyed || !isMerged(job, selection.dataset(), deltas.changesOnly())) {
            return List.of();
        }
        boolean shared = job.request()
                .bindings()
                .isShared(selection.dataset(), job.request().plan());
        // A data model's records also come by way of others, so its own conditions alone don't tell.
        if (shared
                && job.flow().sources().stream()
                        .anyMatch(source -> source.dataset().equals(selection.dataset())
                                && source.extract() instanceof ModelExtract)) {
            return List.of();
        }
        String condition = shared
                ? job.conditions().of(selection.table(), fixed(selection.options(), job), selection.zone())
                : output.condition();
        return condition.equals(Conditions.ALL_ROWS)
                ? List.of()
                : List.of(output.leavers(
                        key,
                        Conditions.allOf(List.of(deltas.window(output), "(%s) IS NOT TRUE".formatted(condition)))));
    }

    private static boolean isMerged(SourceJob job, String dataset, boolean changesOnly) {
        StageRequest request = job.request();
        boolean merges = changesOnly
                || (request.bindings().cursors().containsKey(dataset)
                        && request.bindings().isShared(dataset, request.plan()));
        return merges
                && request.plan().subscription().enabledLoads().stream()
                        .filter(load -> load.mode() == null)
                        .flatMap(load -> Lineage.of(job.flow(), load.dataset()).stream())
                        .anyMatch(lineage -> lineage.extracts().contains(dataset));
    }

    /** The conditions that hold whatever the parameters are. A row that fails only another may be another job's. */
    private static TableOptions fixed(TableOptions options, SourceJob job) {
        String filter = options.filter();
        if (filter != null && hasParameter(filter)) {
            List<Node> nodes =
                    Expression.parse(filter, job.session().dialect().syntax()).nodes();
            String whole = filter;
            filter = nodes.stream().anyMatch(node -> node.isAny(BINDS_LOOSER))
                    ? null
                    : Nodes.split(nodes, "and").stream()
                            .filter(part -> !part.isEmpty())
                            .map(part -> whole.substring(
                                    part.get(0).start(),
                                    part.get(part.size() - 1).end()))
                            .filter(part -> !hasParameter(part))
                            .reduce((left, right) -> left + " AND " + right)
                            .orElse(null);
        }
        return options.withConditions(
                filter,
                options.joins().stream()
                        .filter(join -> !hasParameter(Json.PUBLIC.write(join)))
                        .toList());
    }

    private static boolean hasParameter(String text) {
        return !Placeholders.names(text).isEmpty();
    }
}
