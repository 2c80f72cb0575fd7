package dev.millrace.model.step;

/** What a tabular step does. Its key in YAML is its record's name, with a small first letter. */
public sealed interface Operation permits Distinct {}
