package dev.millrace.transform.limit;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Durations;
import dev.millrace.transform.TransformError;
import java.time.Duration;

/** What one query, or one run of tabular steps, may use. Sizes are in bytes. */
public record QueryLimits(Duration time, long memory, long disk) {
    public QueryLimits {
        if (time.isNegative() || time.isZero() || memory < 64 << 20 || disk < 1 << 20) {
            throw new IllegalArgumentException(
                    "millrace.query needs a time-limit above zero, a memory-limit of 64M or more and a disk-limit of 1M or more");
        }
    }

    public Failure outOfTime() {
        return new Failure(
                TransformError.TIME_LIMIT,
                "It ran past the time limit of %s (millrace.query.time-limit); look for a join that lacks its condition, or read fewer rows"
                        .formatted(Durations.format(time)));
    }

    public Failure outOfMemory(String wayOut) {
        return new Failure(
                TransformError.MEMORY_LIMIT,
                "It needed more than the memory limit of %d MB (millrace.query.memory-limit); %s"
                        .formatted(memory >> 20, wayOut));
    }

    public Failure outOfDisk() {
        return new Failure(
                TransformError.DISK_LIMIT,
                "It wrote more than the disk limit of %d MB (millrace.query.disk-limit); look for a join that multiplies rows, or select less"
                        .formatted(disk >> 20));
    }
}
