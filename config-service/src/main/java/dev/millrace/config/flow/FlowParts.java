package dev.millrace.config.flow;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.config.flow.FlowView.PartView;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.extract.HttpExtract;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.job.Stage;
import dev.millrace.model.publish.Archive;
import dev.millrace.model.publish.Load;
import dev.millrace.model.publish.Publish;
import dev.millrace.model.publish.Target;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.step.QueryStep;
import dev.millrace.sql.TableReference;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowSource;
import dev.millrace.sql.flow.FlowStep;
import dev.millrace.sql.flow.QueryReads;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lists what each stage of a job does. */
record FlowParts(Plan plan, DataFlow flow) {
    List<PartView> of(Stage stage) {
        Stream<PartView> parts =
                switch (stage) {
                    case EXTRACT -> flow.sources().stream().map(this::extract);
                    case TRANSFORM ->
                        Stream.concat(
                                flow.parameterQueries().stream().map(query -> query("parameter", query, List.of())),
                                flow.steps().stream().map(this::step));
                    case LOOKUP ->
                        flow.steps().stream()
                                .flatMap(step -> step.tablesWritten().stream())
                                .distinct()
                                .map(table -> new PartView("table", table, List.of(table), List.of(table)));
                    case PUBLISH ->
                        Stream.concat(
                                destinations(),
                                plan.subscription().enabledLoads().stream().map(FlowParts::load));
                };
        return parts.toList();
    }

    private PartView extract(FlowSource source) {
        Extract extract = source.extract();
        if (extract instanceof TableExtract table) {
            return extract(source, "table", table.connection(), table.table());
        } else if (extract instanceof FileExtract file) {
            return extract(source, "file", file.connection(), file.file());
        } else if (extract instanceof HttpExtract http) {
            return extract(source, "http", http.connection(), http.http());
        }
        DataModel model = plan.dataModel(((ModelExtract) extract).model());
        return extract(source, "model", model.connection(), model.name());
    }

    private static PartView extract(FlowSource source, String type, String connection, String place) {
        return new PartView(
                type, source.dataset(), List.of(connection + ":" + place), List.of(inSql(source.dataset())));
    }

    private PartView step(FlowStep step) {
        List<String> outputs = Stream.concat(
                        Stream.ofNullable(step.output()).map(FlowParts::inSql), step.tablesWritten().stream())
                .toList();
        if (step.step() instanceof QueryStep named) {
            return query("query", plan.query(named.query()), outputs);
        }
        List<String> inputs = Stream.concat(step.inputs().stream().map(FlowParts::inSql), step.tablesRead().stream())
                .toList();
        return new PartView(
                step.step().type(),
                requireNonNullElse(step.step().name(), step.step().type()),
                inputs,
                outputs);
    }

    private static PartView query(String type, Query query, List<String> outputs) {
        QueryReads reads = QueryReads.of(query);
        List<String> inputs = new ArrayList<>();
        reads.datasets().forEach(dataset -> inputs.add(inSql(dataset)));
        inputs.addAll(reads.tables());
        query.inputs()
                .forEach(input ->
                        inputs.add("%s/%s@%s".formatted(input.subscription(), input.dataset(), input.streams())));
        return new PartView(type, query.name(), inputs, outputs, query.engine(), query.sql());
    }

    private Stream<PartView> destinations() {
        Publish publish = plan.subscription().publish();
        return publish == null ? Stream.empty() : publish.to().stream().map(target -> destination(publish, target));
    }

    private PartView destination(Publish publish, Target target) {
        List<String> files = publish.archive() == Archive.ZIP
                ? List.of(plan.subscription().name() + ".zip")
                : flow.published().stream().map(publish::fileName).toList();
        return new PartView(
                "destination",
                target.connection() + ":" + target.pathTemplate(),
                flow.published().stream().map(FlowParts::inSql).toList(),
                files);
    }

    private static PartView load(Load load) {
        return new PartView("load", load.table(), List.of(inSql(load.dataset())), List.of(load.table()));
    }

    private static String inSql(String dataset) {
        return TableReference.ofDataset(dataset).name();
    }
}
