package dev.millrace.model.stage;

import dev.millrace.model.dataset.Part;
import dev.millrace.model.job.FileReport;
import java.util.List;

/** A delivered file, whose content is {@code prefix} in UTF-8 and then the stored parts. */
public record PublishedFile(FileReport report, String prefix, List<Part> parts) {}
