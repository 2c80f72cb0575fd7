package dev.millrace.model.stage;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.mapOf;

import dev.millrace.model.connection.Connection;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.Query;
import dev.millrace.model.secret.Secret;
import dev.millrace.model.subscription.Subscription;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the definitions that a job needs, as they were when it was made.
 *
 * @param dataModels every model of the plan's connections, since opt-outs mask plain table extracts too
 * @param overrides the parameter values that the job was started with
 * @param secretOverrides those of them that are for encrypted parameters
 * @param rowLimit for a preview, the most rows that an extract or a step gives
 * @param uploadTable for an upload, the table's name with its suffix
 * @param followedDatasets those of the subscription that a saved query names under {@code inputs}
 * @param unmasks whether the job's rows may show opted-out records in clear
 * @param streams what the streams under its queries' {@code inputs} hold
 * @param followersChoosers the parameters that its followers inherit, and by which they choose among its streams' rows
 */
public record Plan(
        Purpose purpose,
        Subscription subscription,
        List<Query> queries,
        List<Connection> connections,
        List<DataModel> dataModels,
        Map<String, String> overrides,
        Map<String, Secret> secretOverrides,
        @Nullable Long rowLimit,
        @Nullable String uploadTable,
        List<String> followedDatasets,
        boolean unmasks,
        List<StreamContents> streams,
        List<String> followersChoosers) {
    /** The name under which the SQL of {@code /sql} runs. */
    public static final String EDITOR_QUERY = "_editor";

    public Plan {
        followedDatasets = listOf(followedDatasets);
        streams = listOf(streams);
        followersChoosers = listOf(followersChoosers);
        queries = listOf(queries);
        connections = listOf(connections);
        dataModels = listOf(dataModels);
        overrides = mapOf(overrides);
        secretOverrides = mapOf(secretOverrides);
    }

    public Query query(String name) {
        return named(queries, name);
    }

    public Connection connection(String name) {
        return named(connections, name);
    }

    public DataModel dataModel(String name) {
        return named(dataModels, name);
    }

    /** The subscription's, and then its queries'. */
    public List<Parameter> parameters() {
        return Stream.concat(
                        subscription.parameters().stream(),
                        queries.stream().flatMap(query -> query.parameters().stream()))
                .toList();
    }

    /** Whether the job was started with values of its own. */
    public boolean hasOverrides() {
        return !overrides.isEmpty() || !secretOverrides.isEmpty();
    }

    /** Nothing if they are not known, and so count as whole. */
    public Optional<StreamContents> contentsOf(Input input) {
        return streams.stream()
                .filter(each -> each.subscription().equals(input.subscription())
                        && each.dataset().equalsIgnoreCase(input.dataset()))
                .findFirst();
    }

    private static <T extends Definition> T named(List<T> definitions, String name) {
        return definitions.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new Failure(CommonError.NOT_FOUND, "'%s' is not defined; save it first".formatted(name)));
    }
}
