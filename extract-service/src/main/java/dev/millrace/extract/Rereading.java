package dev.millrace.extract;

import static java.util.stream.Collectors.toSet;

import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowSource;
import dev.millrace.sql.state.Basis;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads a delta whole after all, if the table that it keeps up to date depends on something that has changed. */
final class Rereading {
    private static final String NOTE =
            "Read everything: a load merges it, and a step, the load or the other rows that it meets have changed";

    private Rereading() {}

    /** What else has changed shows only once it is read, so then all is read again, from one snapshot. */
    static List<Extraction> read(StageRequest request, DataFlow flow, Function<StageRequest, List<Extraction>> reader) {
        List<Extraction> read = reader.apply(request);
        if (request.plan().purpose() != Purpose.RUN
                || request.bindings().bases().isEmpty()) {
            return read;
        }
        Parameters parameters = Parameters.ofAll(request.job(), request.plan(), Map.of());
        Set<Integer> outdated = Basis.all(flow).stream()
                .filter(basis -> read.stream()
                        .anyMatch(each -> each.changesOnly()
                                && each.name().equals(basis.origin().dataset())))
                .filter(basis -> basis.hasChanged(request.bindings(), Results.NONE.withExtracts(read), parameters))
                .flatMap(basis -> flow.sources().stream()
                        .filter(source -> source.dataset().equals(basis.origin().dataset())))
                .map(FlowSource::index)
                .collect(toSet());
        if (outdated.isEmpty()) {
            return read;
        }
        List<String> datasets = flow.sources().stream()
                .filter(source -> outdated.contains(source.index()))
                .map(FlowSource::dataset)
                .toList();
        StageRequest afresh = new StageRequest(
                request.executionId(),
                request.stage(),
                request.job(),
                request.plan(),
                request.bindings().withoutCursors(datasets),
                request.results());
        return reader.apply(afresh).stream()
                .map(each -> datasets.contains(each.name())
                        ? each.withNotes(each.notes().stream()
                                .map(note -> note.startsWith("Read everything") ? NOTE : note)
                                .toList())
                        : each)
                .toList();
    }
}
