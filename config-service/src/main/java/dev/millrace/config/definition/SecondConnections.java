package dev.millrace.config.definition;

import dev.millrace.model.connection.DatabaseConnection;
import dev.millrace.model.datamodel.DataModel;
import java.util.List;
import java.util.Optional;

/** A data model masks its own connection only, so a second one to the same database needs a model too. */
public final class SecondConnections {
    private SecondConnections() {}

    /** Why an extract that is to be masked can't use the connection, if it can't. */
    public static Optional<String> exposure(String connection, Definitions definitions) {
        Optional<String> database = databaseOf(connection, definitions);
        List<DataModel> masking = definitions.all(DataModel.class).stream()
                .filter(model -> model.objects().keySet().stream().anyMatch(model::masks))
                .filter(model -> database.isPresent() && database.equals(databaseOf(model.connection(), definitions)))
                .toList();
        return masking.stream()
                .findFirst()
                .filter(any ->
                        masking.stream().noneMatch(model -> model.connection().equals(connection)))
                .map(model ->
                        "Data model '%1$s' masks this database only on connection '%2$s'; use '%2$s', or ask an admin to give '%3$s' a model too or to save this extract with maskOptOuts: false"
                                .formatted(model.name(), model.connection(), connection));
    }

    private static Optional<String> databaseOf(String connection, Definitions definitions) {
        return definitions
                .find(DatabaseConnection.class, connection)
                .map(found -> found.url().replaceFirst("\\?.*", ""));
    }
}
