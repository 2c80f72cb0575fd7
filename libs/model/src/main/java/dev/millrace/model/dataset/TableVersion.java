package dev.millrace.model.dataset;

import java.util.List;

/** One version of a lookup, custom or reporting table. {@code name} has its suffix. */
public record TableVersion(String name, String physicalName, List<Column> columns, long rows) {}
