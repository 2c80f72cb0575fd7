package dev.millrace.config.console.authoring;

import dev.millrace.api.Caller;
import dev.millrace.config.console.Formats;
import dev.millrace.config.console.form.Choices;
import dev.millrace.config.console.form.Option;
import dev.millrace.config.console.form.Pick;
import dev.millrace.config.console.form.Place;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Plans;
import dev.millrace.config.stream.Streams;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.DatabaseConnection;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.connection.ReportingConnection;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.DatePreset;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Inspection.SourceTable;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.DataFlow;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the fields of one draft's form offer. */
final class Pickers implements Choices {
    private final Draft draft;
    private final Definitions definitions;
    private final SourceTables sourceTables;
    private final SqlTables sqlTables;
    private final Caller caller;
    private final Map<String, SourceTables.Listed> tablesByConnection = new LinkedHashMap<>();
    private @Nullable List<SqlTable> readable;
    private @Nullable BuilderColumns builderColumns;

    Pickers(Draft draft, Definitions definitions, SourceTables sourceTables, SqlTables sqlTables, Caller caller) {
        this.draft = draft;
        this.definitions = definitions;
        this.sourceTables = sourceTables;
        this.sqlTables = sqlTables;
        this.caller = caller;
    }

    @Override
    public List<Option> of(Pick pick, Place at) {
        return switch (pick) {
            case DATABASES -> names(DatabaseConnection.class, ReportingConnection.class);
            case FILE_CONNECTIONS -> names(FileConnection.class);
            case HTTP_CONNECTIONS -> names(HttpConnection.class);
            case DESTINATIONS -> names(FileConnection.class, HttpConnection.class);
            case QUERIES -> names(Query.class);
            case SUBSCRIPTIONS -> names(Subscription.class);
            case MODELS -> names(DataModel.class);
            case OBJECTS ->
                options(model(at)
                        .map(model -> model.objects().keySet().stream())
                        .orElseGet(() -> draft.document()
                                .path("objects")
                                .propertyStream()
                                .map(Map.Entry::getKey)));
            case SOURCE_TABLES -> options(tableNames(at));
            case SOURCE_COLUMNS ->
                options(SourceTables.columnsOf(table(at), tables(at)).stream().map(Column::name));
            case STREAM_DATASETS ->
                options(sqlTables.streams(at.nearest("subscription")).stream().map(Streams.Listed::dataset));
            case STREAMS -> streams(at);
            case DATASETS -> options(datasets());
            case DATASET_COLUMNS -> options(draft.columns().stream());
            case SQL_TABLES -> options(readable().stream().map(SqlTable::name));
            case SQL_COLUMNS -> options(builderColumns().names());
            case SQL_SORT_KEYS -> options(builderColumns().sortKeys());
            case SQL_WORDS -> options(SqlTable.words(readable()).stream());
            case TIME_ZONES -> options(ZoneId.getAvailableZoneIds().stream().sorted());
            case DATE_PRESETS -> options(DatePreset.names().stream());
        };
    }

    @Override
    public Optional<String> whyNone(Pick pick, Place at) {
        return Optional.ofNullable(
                switch (pick) {
                    case HTTP_CONNECTIONS -> "There is no HTTP connection yet; add one under Connections";
                    case QUERIES -> "There is no query yet; add one under Queries";
                    case SUBSCRIPTIONS -> "There is no subscription yet";
                    case MODELS -> "There is no data model yet; add one under Data models";
                    case SOURCE_TABLES -> connection(at).isEmpty() ? "Choose a connection to list its tables" : null;
                    case STREAM_DATASETS -> "Choose a subscription that has run to list its datasets";
                    default -> null;
                });
    }

    /** Why the tables that fields have asked for so far are not listed. */
    List<String> troubles() {
        return tablesByConnection.values().stream()
                .flatMap(listed -> Stream.ofNullable(listed.trouble()))
                .toList();
    }

    @SafeVarargs
    private List<Option> names(Class<? extends Definition>... types) {
        List<String> names = new ArrayList<>();
        for (Class<? extends Definition> type : types) {
            definitions.all(type).forEach(definition -> names.add(definition.name()));
        }
        return options(names.stream().sorted());
    }

    private static List<Option> options(Stream<String> values) {
        return values.filter(value -> !value.isEmpty())
                .distinct()
                .map(Option::of)
                .toList();
    }

    private Optional<DataModel> model(Place at) {
        return definitions.find(DataModel.class, at.nearest("model"));
    }

    private String connection(Place at) {
        return model(at).map(DataModel::connection).orElse(at.nearest("connection"));
    }

    private Stream<String> tableNames(Place at) {
        Connection connection =
                definitions.find(Connection.class, connection(at)).orElse(null);
        return tables(at).stream().map(table -> SourceTables.nameOf(table, connection));
    }

    private List<SourceTable> tables(Place at) {
        return tablesByConnection
                .computeIfAbsent(
                        connection(at),
                        name -> definitions
                                .find(Connection.class, name)
                                .map(connection -> sourceTables.of(connection, caller))
                                .orElse(SourceTables.Listed.NONE))
                .tables();
    }

    /** The table that a field is about: one that is named around it, else that of the object that it is in. */
    private String table(Place at) {
        if (!at.nearest("table").isEmpty()) {
            return at.nearest("table");
        }
        String object = at.outwards()
                .filter(place -> place.parent() != null
                        && place.parent().pointer().toString().endsWith("/objects"))
                .map(place -> place.pointer().last().getMatchingProperty())
                .findFirst()
                .orElse("");
        return model(at)
                .filter(model -> model.objects().containsKey(object))
                .map(model -> model.tableOf(object))
                .orElse(object);
    }

    private List<Option> streams(Place at) {
        return Stream.concat(
                        Stream.of(new Option(Input.LATEST, "The latest"), new Option(Input.ALL, "All streams")),
                        sqlTables.streams(at.nearest("subscription")).stream()
                                .filter(stream -> stream.dataset().equalsIgnoreCase(at.nearest("dataset")))
                                .map(stream -> new Option(
                                        stream.jobId(),
                                        "%s (%s)"
                                                .formatted(
                                                        Formats.utc(stream.createdAt()),
                                                        Formats.counted(stream.rows(), "row")))))
                .toList();
    }

    /** None while the extracts or steps are unfinished. */
    private Stream<String> datasets() {
        try {
            Definition named = Documents.read(draft.namedCopy().retain("kind", "name", "extract", "steps"));
            return DataFlow.of(Plans.of(definitions, (Subscription) named).plan()).datasets().stream();
        } catch (Failure unfinished) {
            return Stream.empty();
        }
    }

    private List<SqlTable> readable() {
        if (readable == null) {
            readable = Stream.concat(
                            sqlTables.inputs(draft.document().path("inputs")).stream(),
                            sqlTables.all(draft.subscription()).stream())
                    .toList();
        }
        return readable;
    }

    BuilderColumns builderColumns() {
        if (builderColumns == null) {
            builderColumns = BuilderColumns.of(draft.document().path("builder"), this::columnsOf);
        }
        return builderColumns;
    }

    private List<Column> columnsOf(String table) {
        return table.isEmpty()
                ? List.of()
                : readable().stream()
                        .filter(each -> each.name().equalsIgnoreCase(table))
                        .findFirst()
                        .map(each -> sqlTables.described(each, caller).columns())
                        .orElse(List.of());
    }
}
