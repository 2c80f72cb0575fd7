package dev.millrace.config.check;

import dev.millrace.config.definition.Review;
import dev.millrace.model.connection.Connection;
import java.util.Optional;

/** Reports a connection that is missing, or is not of the type that its use needs. */
final class ConnectionTypes {
    private ConnectionTypes() {}

    /** @param path of the field's parent, with its dot */
    static <T extends Connection> Optional<T> require(
            String name, Class<T> type, String rule, String path, Review review) {
        Optional<Connection> found = review.require(Connection.class, name, path + "connection", type::isInstance);
        if (found.isPresent() && !type.isInstance(found.get())) {
            review.error(
                    path + "connection", "WRONG_CONNECTION_TYPE", "'%s' is of another type; %s".formatted(name, rule));
        }
        return found.filter(type::isInstance).map(type::cast);
    }
}
