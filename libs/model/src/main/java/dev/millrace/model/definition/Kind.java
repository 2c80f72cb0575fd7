package dev.millrace.model.definition;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.query.Query;
import dev.millrace.model.subscription.Subscription;
import java.util.Arrays;
import java.util.Optional;

/** The kinds of definition, each before those that may depend on it. */
public enum Kind {
    CONNECTION("Connection", "connections", Connection.class),
    DATA_MODEL("DataModel", "data-models", DataModel.class),
    QUERY("Query", "queries", Query.class),
    SUBSCRIPTION("Subscription", "subscriptions", Subscription.class);

    private final String label;
    private final String plural;
    private final Class<? extends Definition> type;

    Kind(String label, String plural, Class<? extends Definition> type) {
        this.label = label;
        this.plural = plural;
        this.type = type;
    }

    public static Optional<Kind> labelled(String label) {
        return Arrays.stream(values()).filter(kind -> kind.label.equals(label)).findFirst();
    }

    public static Optional<Kind> ofPlural(String plural) {
        return Arrays.stream(values())
                .filter(kind -> kind.plural.equals(plural))
                .findFirst();
    }

    public static Kind of(Class<? extends Definition> type) {
        return Arrays.stream(values())
                .filter(kind -> kind.type.isAssignableFrom(type))
                .findFirst()
                .orElseThrow();
    }

    /** The value of {@code kind:} in a document. */
    @JsonValue
    public String label() {
        return label;
    }

    /** The kind's segment in a REST path. */
    public String plural() {
        return plural;
    }

    public Class<? extends Definition> type() {
        return type;
    }
}
