package dev.millrace.steps;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.StageRequest;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * What a run of tabular steps works with.
 *
 * @param request the stage's request, with the results of all earlier steps
 * @param duck a session of this run's own, which the caller closes
 * @param datasets gives the newest dataset of a name
 * @param tables gives a lookup or custom table, named with its suffix: as an earlier step wrote it, else as bound
 * @param lookups gives such a table to look things up in; columns but those named may hold nulls
 */
public record StepContext(
        StageRequest request,
        Execution execution,
        Duck duck,
        Function<String, Dataset> datasets,
        Function<String, Dataset> tables,
        BiFunction<String, Set<String>, Duck.Scan> lookups) {}
