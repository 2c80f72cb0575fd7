package dev.millrace.config.definition;

import dev.millrace.api.Caller;
import java.util.Set;

/** Fired inside the transaction of a save or a deletion. */
public record DefinitionsChanged(Definitions before, Definitions after, Set<Key> changed, Caller caller) {}
