package dev.millrace.extract.file.format;

import dev.millrace.model.dataset.Dataset;

/** What one file, or one entry of an archive, holds. */
public record Table(Origin origin, Dataset dataset, long skippedLines) {}
