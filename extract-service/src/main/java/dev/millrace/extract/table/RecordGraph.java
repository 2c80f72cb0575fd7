package dev.millrace.extract.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.extract.database.Dialect;
import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.extract.database.Zone;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.datamodel.Relation;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.failure.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Says in SQL which records of each object a model extract takes, by following the model's relations. */
final class RecordGraph {
    private static final int MAX_ROUTES = 500;

    private final SourceJob job;
    private final ModelExtract extract;
    private final DataModel model;
    private final Map<String, String> filters = new HashMap<>();
    private final Zone zone;
    private final List<Records> everything;

    /** The records of an object that meet a condition on its table. */
    record Records(String object, String condition) {
        Records and(String other) {
            return new Records(object, Conditions.allOf(List.of(condition, other)));
        }
    }

    RecordGraph(SourceJob job, ModelExtract extract, DataModel model) {
        this.job = job;
        this.extract = extract;
        this.model = model;
        List<String> exported = extract.exported(model);
        zone = job.zoneFor(
                exported.stream().map(this::table).toList(),
                exported.stream().map(extract::options).toList());
        for (String object : exported) {
            filters.put(
                    object,
                    Conditions.allOf(List.of(
                            job.conditions().of(table(object), extract.options(object), zone), inStates(object))));
        }
        List<Records> selected =
                extract.selected(model).stream().map(this::selected).toList();
        everything =
                Stream.concat(selected.stream(), relatedTo(selected).stream()).toList();
    }

    /** One for all the objects, since each one's statement may hold the others' conditions. */
    Zone zone() {
        return zone;
    }

    SourceTable table(String object) {
        return job.tables().get(model.tableOf(object));
    }

    SourceColumn key(String object) {
        return column(object, model.object(object).key());
    }

    /** The records of an object that a full job takes. */
    String all(String object) {
        return anyOf(object, everything).orElseThrow();
    }

    /** What comes with the records of selected objects that each job reads whole. */
    List<Records> broughtByWhole(List<String> objects) {
        return relatedTo(objects.stream().map(this::selected).toList());
    }

    /** What a delta takes since these records changed: they, their owners, what they own, and what is related to those. */
    List<Records> broughtByChanges(String object, String keyList) {
        List<Records> changed = List.of(new Records(object, zone.value(key(object)) + " IN (" + keyList + ")"));
        List<Records> touched = new ArrayList<>(changed);
        int anyDepth = model.objects().size();
        touched.addAll(follow(changed, model.ownerships(), anyDepth, UnaryOperator.identity()));
        touched.addAll(follow(
                changed,
                model.ownerships().stream().map(Relation::reversed).toList(),
                anyDepth,
                UnaryOperator.identity()));

        List<Records> brought = new ArrayList<>();
        for (Records records : touched) {
            if (filters.containsKey(records.object())) {
                brought.add(records.and(all(records.object())));
            }
            if (extract.selected(model).contains(records.object())) {
                brought.addAll(relatedTo(List.of(filtered(records))));
            }
        }
        return brought;
    }

    /** One condition for those that are of the object. A union, since OR would keep the source from joining. */
    Optional<String> anyOf(String object, List<Records> sets) {
        List<String> conditions = sets.stream()
                .filter(records -> records.object().equals(object))
                .map(Records::condition)
                .distinct()
                .toList();
        if (conditions.contains(Conditions.ALL_ROWS)) {
            return Optional.of(Conditions.ALL_ROWS);
        }
        if (conditions.size() <= 1) {
            return conditions.stream().findFirst();
        }
        String key = key(object).sql();
        String union = conditions.stream()
                .map(condition -> "SELECT %s AS millrace_key FROM %s WHERE %s"
                        .formatted(key, table(object).sql(), condition))
                .collect(joining(" UNION "));
        return Optional.of("%s IN (SELECT millrace_key FROM (%s) reached)".formatted(key, union));
    }

    private Records selected(String object) {
        return filtered(new Records(object, Conditions.ALL_ROWS));
    }

    private Records filtered(Records records) {
        return records.and(requireNonNull(filters.get(records.object())));
    }

    private List<Records> relatedTo(List<Records> start) {
        List<Relation> relations = model.relations().stream()
                .filter(relation -> filters.containsKey(relation.to()))
                .toList();
        ModelExtract.Related related = extract.related();
        return follow(
                start,
                relations,
                extract.levels(),
                related != null && related.applyFilters() ? this::filtered : UnaryOperator.identity());
    }

    private List<Records> follow(
            List<Records> start, List<Relation> relations, int levels, UnaryOperator<Records> narrowing) {
        List<Records> reached = new ArrayList<>();
        List<Records> last = start;
        for (int level = 0; level < levels; level++) {
            last = last.stream()
                    .flatMap(records -> relations.stream()
                            .filter(relation -> relation.from().equals(records.object()))
                            .map(relation -> narrowing.apply(step(records, relation))))
                    .toList();
            reached.addAll(last);
            if (reached.size() > MAX_ROUTES) {
                throw new Failure(
                        SourceError.INVALID_OPTION,
                        "The model has more than %s routes to related records; lower 'related.levels'"
                                .formatted(MAX_ROUTES));
            }
        }
        return reached;
    }

    private Records step(Records from, Relation relation) {
        Match match = Match.of(
                column(relation.to(), relation.toColumn()),
                column(relation.from(), relation.fromColumn()),
                job.session().dialect());
        return new Records(
                relation.to(),
                "%s IN (SELECT %s FROM %s%s)"
                        .formatted(
                                match.left(),
                                match.right(),
                                table(relation.from()).sql(),
                                Conditions.where(from.condition())));
    }

    private String inStates(String object) {
        String state = model.object(object).recordState();
        if (state == null || extract.recordStates().isEmpty()) {
            return Conditions.ALL_ROWS;
        }
        Dialect dialect = job.session().dialect();
        return dialect.asText(column(object, state).sql())
                + extract.recordStates().stream().map(dialect.syntax()::literal).collect(joining(", ", " IN (", ")"));
    }

    private SourceColumn column(String object, String column) {
        return table(object).column(column, model.name() + ".objects." + object);
    }
}
