package dev.millrace.extract.table;

import dev.millrace.extract.database.Select;
import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.extract.database.Tables;
import dev.millrace.extract.database.Zone;
import dev.millrace.extract.delta.Positions;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.extract.TableJoin;
import dev.millrace.model.extract.TableOptions;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.sql.flow.DataFlow;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** One job's work on one source: what its extracts share. */
final class SourceJob {
    private static final int MAX_LOGGED_SQL = 20_000;

    private final Session session;
    private final StageRequest request;
    private final Execution execution;
    private final DataFlow flow;
    private final DatabaseExtractor.Tools tools;
    private final Tables tables;
    private final Masks masks;
    private final Conditions conditions;
    private final Positions positions;

    SourceJob(
            Session session,
            List<Extract> extracts,
            StageRequest request,
            Execution execution,
            DataFlow flow,
            DatabaseExtractor.Tools tools) {
        this.session = session;
        this.request = request;
        this.execution = execution;
        this.flow = flow;
        this.tools = tools;
        List<DataModel> models = request.plan().dataModels().stream()
                .filter(model -> model.connection().equals(session.source().name()))
                .toList();
        tables = new Tables(session, tableNames(extracts, models));
        masks = new Masks(session, tables, models);
        conditions = new Conditions(session, tables, Parameters.of(request));
        positions = new Positions(session, tools.clock());
    }

    private static Set<String> tableNames(List<Extract> extracts, List<DataModel> models) {
        Set<String> names = new HashSet<>();
        for (DataModel model : models) {
            model.objects().keySet().forEach(object -> names.add(model.tableOf(object)));
            Stream.ofNullable(model.reference()).forEach(names::add);
        }
        for (Extract extract : extracts) {
            if (extract instanceof TableExtract table) {
                names.add(table.table());
                TableJoin.tablesOf(table.joins()).forEach(names::add);
            } else if (extract instanceof ModelExtract model) {
                model.objects()
                        .named()
                        .values()
                        .forEach(options -> TableJoin.tablesOf(options.joins()).forEach(names::add));
            }
        }
        return names;
    }

    /** The session that plans the job and begins its snapshot. */
    Session session() {
        return session;
    }

    StageRequest request() {
        return request;
    }

    Execution execution() {
        return execution;
    }

    DatabaseExtractor.Tools tools() {
        return tools;
    }

    Tables tables() {
        return tables;
    }

    Conditions conditions() {
        return conditions;
    }

    Positions positions() {
        return positions;
    }

    /** The source's zone if a view is among these tables, their owners, their joins or what their filters read. */
    Zone zoneFor(List<SourceTable> read, List<TableOptions> options) {
        List<String> inFilters =
                options.stream().flatMap(conditions::namesInSubqueries).toList();
        Tables named = new Tables(session, inFilters);
        return new Zone(
                session.dialect(),
                Stream.of(
                                read.stream(),
                                read.stream().flatMap(table -> masks.readFor(table).stream()),
                                options.stream()
                                        .flatMap(each -> TableJoin.tablesOf(each.joins()))
                                        .map(tables::get),
                                inFilters.stream().flatMap(name -> named.find(name).stream()))
                        .flatMap(Function.identity())
                        .anyMatch(SourceTable::needsSourceZone));
    }

    DataFlow flow() {
        return flow;
    }

    boolean isPreview() {
        return request.plan().purpose() == Purpose.PREVIEW;
    }

    /** Whether opted-out records in clear may reach a reporting table, whose readers must not see them. */
    boolean mayLoadOptOuts(Selection selection) {
        return selection.showsOptOuts()
                && !isPreview()
                && !request.plan().subscription().enabledLoads().isEmpty();
    }

    Selection select(
            String dataset,
            SourceTable table,
            TableOptions options,
            List<String> defaultKey,
            boolean masking,
            Zone zone) {
        if (masking) {
            masks.requireNoWayAround(table);
        }
        Selection whole = Selection.of(
                dataset, table, options, defaultKey, masks.of(table).orElse(null), masking, zone);
        return isPreview() || mayLoadOptOuts(whole) ? whole : whole.narrowedTo(flow.neededColumns(dataset));
    }

    Stream<SourceTable> tablesOf(Selection selection) {
        return Stream.of(
                        Stream.of(selection.table()),
                        masks.readFor(selection.table()).stream(),
                        TableJoin.tablesOf(selection.options().joins()).map(tables::get))
                .flatMap(Function.identity());
    }

    UnaryOperator<String> pseudonyms(Selection selection) {
        return selection.options().pseudonymize().isEmpty()
                ? UnaryOperator.identity()
                : tools.pseudonymizer().by(session.source().pseudonyms());
    }

    void log(String dataset, Select select) {
        execution.log(dataset + ": " + StringUtils.abbreviate(conditions.shown(select.sql()), MAX_LOGGED_SQL));
    }

    /** Runs a statement, and adds the way out to a failure that a filter has caused. */
    <T> T guarded(Session reader, Select select, Supplier<T> statement) {
        try {
            conditions.prepare(reader, select.sql());
            return withholdingRows(reader, select, statement);
        } catch (Failure failure) {
            if (failure.code() != SourceError.SOURCE_QUERY_FAILED) {
                throw failure;
            }
            String reason = failure.getMessage();
            throw new Failure(
                    failure.code(), reason + conditions.advice(select.sql()).on(reason), failure.getCause());
        }
    }

    /**
     * Filters see values in clear, and the source's reason for a failure may quote one. So where there
     * are opt-outs, the reason is passed on only if it shows without reading a row.
     */
    private <T> T withholdingRows(Session reader, Select select, Supplier<T> statement) {
        if (!masks.any() || !conditions.hasFilter(select.sql())) {
            return statement.get();
        }
        reader.execute(select.sql().replaceFirst("( LIMIT \\d+)?\\z", " LIMIT 0"));
        try {
            return statement.get();
        } catch (Failure failure) {
            if (failure.getCause() instanceof SQLException refusal
                    && failure.code().fault() == Fault.USER
                    && failure.code() != SourceError.SOURCE_TIME_LIMIT) {
                throw new Failure(
                        failure.code(),
                        "A filter failed on a row (SQL state %s); make it work for every value. The source's reason is withheld, as it may quote an opted-out record"
                                .formatted(refusal.getSQLState()));
            }
            throw failure;
        }
    }
}
