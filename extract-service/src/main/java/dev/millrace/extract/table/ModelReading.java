package dev.millrace.extract.table;

import static java.util.Objects.requireNonNull;

import dev.millrace.extract.database.RowSink;
import dev.millrace.extract.database.Select;
import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.extract.delta.Digest;
import dev.millrace.extract.delta.DigestBag;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Extraction;
import dev.millrace.store.RowReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the objects of a {@code model:} extract. A delta first finds the keys of the changed records, and then, for a batch
 * of those keys at a time, reads the records that they bring.
 */
final class ModelReading implements Reading {
    private static final int KEYS_PER_STATEMENT = 5000;

    private final SourceJob job;
    private final ModelExtract extract;
    private final DataModel model;
    private final RecordGraph graph;
    private final Map<String, Output> outputs = new LinkedHashMap<>();
    private final List<String> tracked;
    private final Deltas deltas;
    private final List<Read> leavers = new ArrayList<>();

    ModelReading(SourceJob job, ModelExtract extract, DataModel model) {
        this.job = job;
        this.extract = extract;
        this.model = model;
        graph = new RecordGraph(job, extract, model);
        for (String object : extract.exported(model)) {
            Selection selection = job.select(
                    extract.datasetOf(object),
                    graph.table(object),
                    extract.options(object),
                    List.of(model.object(object).key()),
                    extract.maskOptOuts(),
                    graph.zone());
            outputs.put(object, new Output(job, selection, graph.all(object)));
        }
        tracked = outputs.keySet().stream()
                .filter(object -> !job.isPreview() && extract.deltaOf(model, object) != null)
                .toList();
        deltas = new Deltas(
                job,
                List.copyOf(outputs.values()),
                tracked.stream()
                        .map(object -> new Deltas.Tracked(
                                output(object),
                                requireNonNull(extract.deltaOf(model, object)),
                                List.of(graph.key(object))))
                        .toList());
        tracked.forEach(object -> leavers.addAll(Leavers.plan(
                job, output(object), deltas, List.of(graph.key(object).name()))));
    }

    @Override
    public List<SourceTable> tables() {
        return outputs.values().stream()
                .flatMap(output -> job.tablesOf(output.selection()))
                .toList();
    }

    @Override
    public List<Read> reads() {
        Map<String, Dataset> changed = new LinkedHashMap<>();
        tracked.forEach(
                object -> changed.put(object, Read.naming(extract.datasetOf(object), () -> changedKeys(object))));
        List<Read> reads = new ArrayList<>(leavers);
        outputs.forEach((object, output) -> {
            if (isPartial(object)) {
                reads.add(output.read(
                        0, session -> output.changes(editor -> readBrought(session, object, changed, editor))));
            } else {
                reads.addAll(output.whole());
            }
            reads.addAll(output.optedOutKeys());
        });
        return reads;
    }

    private boolean isPartial(String object) {
        return !tracked.isEmpty() && deltas.changesOnly() && extract.isDelta(model, extract.datasetOf(object));
    }

    /** A record that the extract's filters leave out counts too, as what it owns may be exported and now be masked. */
    private Dataset changedKeys(String object) {
        Output output = output(object);
        int keyPlace = output.selection().fields().size();
        Part keys = job.tools()
                .datasets()
                .writeRows(
                        job.execution().newKey("changed.csv"),
                        out -> deltas.scan(
                                output, job.session(), Conditions.ALL_ROWS, row -> out.write(row[keyPlace])));
        return new Dataset(List.of(graph.key(object).column()), List.of(keys));
    }

    private void readBrought(Session session, String object, Map<String, Dataset> changed, RowSink editor) {
        Output output = output(object);
        int keyPlace = output.selection().fields().size();
        DigestBag seen = new DigestBag(job.execution().scratch(), 0);
        Consumer<Select> read = select -> output.rows(session, select, row -> {
            if (seen.add(Digest.of(row, keyPlace))) {
                editor.accept(row);
            }
        });
        Consumer<Select> log = select -> job.log(output.selection().dataset(), select);
        List<String> whole = extract.selected(model).stream()
                .filter(each -> !isPartial(each))
                .toList();
        select(object, graph.broughtByWhole(whole)).ifPresent(log.andThen(read));
        changed.forEach((other, keys) -> select(
                        object, graph.broughtByChanges(other, "<%s changed keys>".formatted(keys.rows())))
                .filter(shown -> keys.rows() > 0)
                .ifPresent(shown -> {
                    log.accept(shown);
                    inBatches(
                            graph.key(other),
                            keys,
                            batch -> select(object, graph.broughtByChanges(other, batch))
                                    .ifPresent(read));
                }));
    }

    /** The object's columns and then its key; empty if none of the records are of that object. */
    private Optional<Select> select(String object, List<RecordGraph.Records> records) {
        return graph.anyOf(object, records)
                .map(condition -> output(object).selection().select(List.of(graph.key(object)), condition, null));
    }

    /** Passes on each batch as a list of SQL values. */
    private void inBatches(SourceColumn column, Dataset keys, Consumer<String> action) {
        List<String> batch = new ArrayList<>();
        try (RowReader rows = job.tools().datasets().rows(keys)) {
            for (@Nullable String[] row : rows) {
                String key = row[0];
                if (key == null) {
                    throw new Failure(
                            SourceError.INVALID_OPTION,
                            "A changed record has no value in its key '%s'; give the object a key that is never null"
                                    .formatted(column.name()));
                }
                batch.add(job.session().dialect().literal(column, key));
                if (batch.size() == KEYS_PER_STATEMENT) {
                    action.accept(String.join(", ", batch));
                    batch.clear();
                }
            }
        }
        if (!batch.isEmpty()) {
            action.accept(String.join(", ", batch));
        }
    }

    private Output output(String object) {
        return requireNonNull(outputs.get(object));
    }

    @Override
    public List<Extraction> extractions() {
        return outputs.values().stream().map(Output::extraction).toList();
    }
}
