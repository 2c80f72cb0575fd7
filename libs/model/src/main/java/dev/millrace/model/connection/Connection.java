package dev.millrace.model.connection;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Plugins;
import java.util.List;

/** An outside system, and the credentials for it. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@Plugins.Subtypes(Connection.class)
public sealed interface Connection extends Definition
        permits DatabaseConnection, FileConnection, HttpConnection, StoreConnection, ReportingConnection {
    /** The connections that every installation has. Users can't define one of their types. */
    static List<Connection> builtIn() {
        return List.of(StoreConnection.FILES, new ReportingConnection(ReportingConnection.NAME));
    }

    @Override
    default Kind kind() {
        return Kind.CONNECTION;
    }

    /** Where the secrets are sent. Stored ones are kept only while this stays the same. */
    String address();

    /** What a save warns of: that it can't log in yet, as after a package has brought it, or that it is not private. */
    default List<Problem> warnings() {
        return List.of();
    }
}
