package dev.millrace.config.definition;

import dev.millrace.model.definition.Definition;

/**
 * Judges a definition against the others when it is saved, or when one that it uses is. Every bean of this type is
 * asked about every definition. A {@link Failure} that it throws counts as an error.
 */
public interface DefinitionCheck {
    void check(Definition saved, Review review);
}
