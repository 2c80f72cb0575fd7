package dev.millrace.config.console.form;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.model.publish.Format;
import dev.millrace.model.publish.Formats;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What may stand at one place of a definition. */
sealed interface FieldType {
    /** @param source the enum or interface whose names are the only values allowed; null for any */
    record Single(
            Scalar scalar, List<String> constants, @Nullable Class<?> source) implements FieldType {}

    record Many(FieldType item) implements FieldType {}

    record Mapping(FieldType value) implements FieldType {}

    /** A record. Its properties are found on demand, since records may nest in themselves. */
    record Group(Class<?> source, Supplier<List<Property>> properties) implements FieldType {}

    record OneOf(List<Variant> variants) implements FieldType {
        Optional<Variant> variantOf(JsonNode value) {
            return variants.stream()
                    .filter(variant -> variant.fits().test(value))
                    .findFirst();
        }
    }

    /**
     * @param owner the record that declares it
     * @param within the key under which a step holds its operation's properties
     */
    record Property(String owner, @Nullable String within, String name, FieldType type, boolean optional) {
        Hint hint() {
            return Hint.of(owner, name);
        }

        /** Whether the value of another key makes it pointless, as a format's type does the options of other formats. */
        boolean ruledOutBy(JsonNode siblings) {
            List<String> formats = owner.equals(Format.class.getSimpleName()) ? Formats.having(name) : List.of();
            return formats.isEmpty() ? hint().ruledOutBy(siblings) : !formats.contains(Formats.typeOf(siblings));
        }
    }

    /**
     * @param seed what a new value starts as
     * @param type null if the seed is all there is to it
     */
    record Variant(
            String name,
            JsonNode seed,
            Predicate<JsonNode> fits,
            @Nullable FieldType type) {
        Hint hint() {
            return Hint.of("variant", name);
        }
    }
}
