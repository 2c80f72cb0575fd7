package dev.millrace.transform.limit;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Durations;
import dev.millrace.transform.TransformError;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * What one query, or one run of tabular steps, may use. Sizes are in bytes.
 *
 * @param reserve what it must leave free on a disk that it writes much to
 */
public record QueryLimits(Duration time, long memory, long disk, long reserve) {
    /** A query that has written less is not what fills a disk. */
    private static final long MUCH = 16 << 20;

    public QueryLimits(Duration time, long memory, long disk) {
        this(time, memory, disk, 0);
    }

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

    /** For a query that has written so many bytes, to that file or folder if they are on this machine. */
    public void checkDisk(long written, Optional<Path> place) {
        if (written > disk) {
            throw outOfDisk();
        }
        if (written > MUCH
                && place.map(Path::toFile)
                        .filter(file -> file.getUsableSpace() < reserve && file.exists())
                        .isPresent()) {
            throw outOfRoom("this worker's");
        }
    }

    public Failure outOfRoom(String whose) {
        return new Failure(
                TransformError.DISK_LIMIT,
                "It was filling %s disk, which had less than %d MB free (millrace.query.disk-reserve); look for a join that multiplies rows, or make room"
                        .formatted(whose, reserve >> 20));
    }

    public Failure outOfDisk() {
        return new Failure(
                TransformError.DISK_LIMIT,
                "It wrote more than the disk limit of %d MB (millrace.query.disk-limit); look for a join that multiplies rows, or select less"
                        .formatted(disk >> 20));
    }
}
