package dev.millrace.model.extract;

import dev.millrace.model.json.KeyedVariants;
import org.jspecify.annotations.Nullable;

/** One entry under {@code extract}. */
@KeyedVariants
public sealed interface Extract permits TableExtract, FileExtract, HttpExtract, ModelExtract {
    Boolean enabled();

    /** The connection that it reads; null where a data model names it. */
    @Nullable
    String connection();
}
