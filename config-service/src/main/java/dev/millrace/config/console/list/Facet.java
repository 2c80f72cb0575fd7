package dev.millrace.config.console.list;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A drop-down filter. Its choices are the values that the items have. */
public record Facet<T>(String parameter, String label, Function<T, @Nullable String> value) {}
