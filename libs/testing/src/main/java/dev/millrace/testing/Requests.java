package dev.millrace.testing;

import dev.millrace.model.connection.Connection;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.json.YamlText;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.stage.StreamContents;
import dev.millrace.model.subscription.Subscription;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Builds the request that config-service would send for some definitions. */
public final class Requests {
    private static final AtomicLong ADMISSIONS = new AtomicLong();

    private final List<Definition> definitions = new ArrayList<>(Connection.builtIn());
    private Purpose purpose = Purpose.RUN;
    private Mode mode = Mode.DELTA;
    private Map<String, String> overrides = Map.of();
    private @Nullable Long rowLimit;
    private @Nullable String uploadTable;
    private Bindings bindings = Bindings.NONE;
    private Results results = Results.NONE;
    private List<StreamContents> streams = List.of();

    private Requests() {}

    /** From YAML documents, of which one is a subscription, and from any further definitions. */
    public static Requests of(String yaml, Definition... more) {
        Requests requests = new Requests();
        YamlText.documents(yaml).forEach(document -> requests.definitions.add(Documents.read(document)));
        requests.definitions.addAll(List.of(more));
        return requests;
    }

    public static <T extends Definition> T definition(String yaml, Class<T> type) {
        return type.cast(Documents.read(YamlText.document(yaml)));
    }

    public Requests purpose(Purpose value) {
        purpose = value;
        return this;
    }

    public Requests preview(long rows) {
        rowLimit = rows;
        return purpose(Purpose.PREVIEW);
    }

    public Requests upload(String table) {
        uploadTable = table;
        return purpose(Purpose.UPLOAD);
    }

    public Requests mode(Mode value) {
        mode = value;
        return this;
    }

    public Requests overrides(Map<String, String> values) {
        overrides = values;
        return this;
    }

    public Requests bindings(Bindings value) {
        bindings = value;
        return this;
    }

    public Requests results(Results value) {
        results = value;
        return this;
    }

    public Requests streams(StreamContents... value) {
        streams = List.of(value);
        return this;
    }

    public Plan plan() {
        return new Plan(
                purpose,
                all(Subscription.class).get(0),
                all(Query.class),
                connections(),
                all(DataModel.class),
                overrides,
                Map.of(),
                rowLimit,
                uploadTable,
                List.of(),
                false,
                streams,
                List.of());
    }

    /** Each call is a new job, admitted after the last. */
    public StageRequest to(Stage stage) {
        Plan plan = plan();
        JobContext job = new JobContext(
                UUID.randomUUID().toString(),
                mode,
                plan.subscription().testMode(),
                Trigger.manual("test"),
                Instant.now(),
                ADMISSIONS.incrementAndGet(),
                1);
        return new StageRequest(UUID.randomUUID().toString(), stage, job, plan, bindings, results);
    }

    /** A plan that inspects a connection holds no other. */
    private List<Connection> connections() {
        List<Connection> all = all(Connection.class);
        boolean inspects = purpose == Purpose.TEST_CONNECTION || purpose == Purpose.LIST_TABLES;
        return inspects ? all.subList(all.size() - 1, all.size()) : all;
    }

    private <T> List<T> all(Class<T> type) {
        return definitions.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
