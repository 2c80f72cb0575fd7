package dev.millrace.model.parameter;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.millrace.model.json.Fields;
import dev.millrace.model.secret.Secret;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named value that fills <code>{{name}}</code>. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Parameter.Text.class, name = "string"),
    @JsonSubTypes.Type(value = Parameter.Flag.class, name = "boolean"),
    @JsonSubTypes.Type(value = Parameter.FixedDate.class, name = "date"),
    @JsonSubTypes.Type(value = Parameter.Relative.class, name = "relativeDate"),
    @JsonSubTypes.Type(value = Parameter.Encrypted.class, name = "encrypted"),
    @JsonSubTypes.Type(value = Parameter.QueryResult.class, name = "queryResult")
})
public sealed interface Parameter {
    String name();

    /** @param value null if each job must give one */
    record Text(String name, @Nullable String value) implements Parameter {
        public Text {
            checkName(name);
        }
    }

    /** @param value null for SQL's NULL */
    record Flag(String name, @Nullable Boolean value) implements Parameter {
        public Flag {
            checkName(name);
        }
    }

    /** @param value null if each job must give one */
    record FixedDate(String name, @Nullable String value) implements Parameter {
        public FixedDate {
            checkName(name);
            Moments.check(value, "value");
        }
    }

    record Relative(String name, RelativeDate value) implements Parameter {
        public Relative {
            checkName(name);
            required(value, "value");
        }
    }

    /** @param value null in a save that keeps the stored one, or if each job must give one */
    record Encrypted(String name, @Nullable Secret value) implements Parameter {
        public Encrypted {
            checkName(name);
        }
    }

    /** The one value that another saved query gives. */
    record QueryResult(String name, String query) implements Parameter {
        public QueryResult {
            checkName(name);
            required(query, "query");
        }
    }

    /** The {@code parameters} of a definition, each with a name of its own. */
    static List<Parameter> distinct(@Nullable List<Parameter> parameters) {
        return Fields.distinct(listOf(parameters), Parameter::name, "parameters", "name");
    }

    private static void checkName(String name) {
        if (!required(name, "name").matches(Placeholders.NAME)) {
            throw invalid(
                    "name",
                    "INVALID_NAME",
                    "'%s' can't name a parameter; use letters, digits and '_', with no leading digit".formatted(name));
        }
        if (Parameters.BUILT_IN.contains(name)) {
            throw invalid("name", "INVALID_NAME", "Millrace itself fills {{%s}}; choose another name".formatted(name));
        }
    }
}
