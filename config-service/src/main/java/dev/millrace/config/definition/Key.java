package dev.millrace.config.definition;

import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Kind;

/** Names one definition. */
public record Key(Kind kind, String name) {
    public static Key of(Definition definition) {
        return new Key(definition.kind(), definition.name());
    }

    @Override
    public String toString() {
        return kind.label() + " '" + name + "'";
    }
}
