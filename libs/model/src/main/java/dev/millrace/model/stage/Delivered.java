package dev.millrace.model.stage;

import dev.millrace.model.job.DeliveryReport;
import java.util.List;

/** The part of a job's results that tells what its destinations have. It is small enough for each heartbeat. */
public record Delivered(List<PublishedFile> files, List<DeliveryReport> deliveries) {}
