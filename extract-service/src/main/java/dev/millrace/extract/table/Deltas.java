package dev.millrace.extract.table;

import static java.util.Objects.requireNonNull;

import dev.millrace.extract.database.RowSink;
import dev.millrace.extract.database.Select;
import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.extract.delta.CursorColumn;
import dev.millrace.extract.delta.DeltaScan;
import dev.millrace.extract.delta.Versions;
import dev.millrace.model.extract.Delta;
import dev.millrace.model.stage.Cursor;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Plans the deltas of one extract. Records bring one another, so if one dataset must be read whole, all are. */
final class Deltas {
    private final SourceJob job;
    private final List<Output> outputs;
    private final Map<Output, Versions> tracked = new LinkedHashMap<>();
    private final Map<Output, DeltaScan> scans = new HashMap<>();
    private final Map<Output, String> narrowings = new HashMap<>();
    private final boolean changesOnly;

    /**
     * @param outputs all of the extract's; a change to what any of them selects makes the cursors void
     * @param deltas of those that have a cursor
     */
    Deltas(SourceJob job, List<Output> outputs, List<Tracked> deltas) {
        this.job = job;
        this.outputs = outputs;
        deltas.forEach(each -> tracked.put(each.output(), versions(each)));
        Optional<String> whyFull = tracked.entrySet().stream()
                .flatMap(entry ->
                        DeltaScan.whyFull(
                                entry.getValue(),
                                previous(entry.getKey()),
                                job.request().job().mode())
                                .stream())
                .findFirst()
                .or(this::planChanges);
        changesOnly = whyFull.isEmpty();
        for (Tracked each : deltas) {
            Output output = each.output();
            if (changesOnly) {
                narrowings.put(
                        output,
                        job.conditions()
                                .filter(
                                        each.delta().filter(),
                                        List.of(output.selection().table())));
                requireNonNull(scans.get(output)).notes().forEach(output::note);
            } else {
                plan(output, null);
                output.note("Read everything: " + whyFull.get());
            }
        }
    }

    /** @param key tells the rows apart */
    record Tracked(Output output, Delta delta, List<SourceColumn> key) {}

    boolean changesOnly() {
        return changesOnly;
    }

    /** The condition of the rows that may have changed since the last job. */
    String window(Output output) {
        return changesOnly ? requireNonNull(scans.get(output)).window() : Conditions.ALL_ROWS;
    }

    /** Passes on the new row versions among those that meet the condition, and leaves the next cursor with the output. */
    void scan(Output output, Session session, String condition, RowSink fresh) {
        DeltaScan.Rows overlap = (extra, window, sink) -> {
            Select select = output.selection().select(extra, Conditions.allOf(List.of(window, condition)), null);
            job.log(output.selection().dataset(), select);
            output.rows(session, select, sink);
        };
        output.keep(requireNonNull(scans.get(output))
                .run(
                        overlap,
                        narrowings.getOrDefault(output, Conditions.ALL_ROWS),
                        job.tools().datasets(),
                        job.execution(),
                        fresh));
    }

    /** Gives the reason if a cursor turns out not to fit its table any more. */
    private Optional<String> planChanges() {
        return tracked.keySet().stream()
                .flatMap(output -> plan(output, previous(output)).whyDistrusted().stream())
                .findFirst();
    }

    private DeltaScan plan(Output output, @Nullable Cursor previous) {
        DeltaScan scan = new DeltaScan(
                requireNonNull(tracked.get(output)),
                previous,
                job.positions(),
                (extra, condition, order, limit, sink) ->
                        job.session().read(output.selection().select(extra, condition, order, limit), sink));
        scans.put(output, scan);
        return scan;
    }

    private @Nullable Cursor previous(Output output) {
        return job.request().bindings().cursors().get(output.selection().dataset());
    }

    private Versions versions(Tracked each) {
        Selection selection = each.output().selection();
        SourceTable table = selection.table();
        SourceColumn column = table.column(requireNonNull(each.delta().column()), "delta.column");
        Mask mask = selection.applied();
        boolean hidesCursor = mask != null && !mask.kept().contains(column);
        boolean hidesValues = outputs.stream()
                .flatMap(output -> output.selection().fields().stream())
                .anyMatch(Field::masked);
        CursorColumn cursor = new CursorColumn(
                selection.zone(),
                table,
                column,
                hidesCursor ? selection.from() : table.sql(),
                mask != null && hidesCursor ? mask.optedOut() + " IS NOT TRUE" : Conditions.ALL_ROWS,
                selection.options().pseudonymize().stream()
                        .anyMatch(name -> table.find(name).equals(Optional.of(column))));
        return new Versions(
                cursor,
                each.delta().lookBack(),
                fingerprint(each.delta()),
                selection.columns(),
                each.key(),
                mask != null && hidesValues ? mask.optedOut() : null);
    }

    /** Stored cursors hold it, so a change to how it is spelled makes every installation read everything again. */
    private String fingerprint(Delta delta) {
        StringBuilder described = new StringBuilder(job.session().source().address() + "\n" + delta.column());
        for (Output output : outputs) {
            // The pseudonym of a constant changes with the method and the key.
            described.append(String.join(
                    "\n",
                    "",
                    output.selection().description(),
                    job.conditions().meaning(output.condition()),
                    job.pseudonyms(output.selection()).apply("")));
        }
        return DigestUtils.sha256Hex(described.toString());
    }
}
