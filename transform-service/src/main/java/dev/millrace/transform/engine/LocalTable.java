package dev.millrace.transform.engine;

import dev.millrace.model.dataset.Column;
import java.nio.file.Path;
import java.util.List;

/** A source as files that a child process can read, under physical names. */
public record LocalTable(String name, List<Column> columns, List<Path> files, long rows) {}
