package dev.millrace.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Processor time and memory as Linux counts them. Elsewhere they read as zero. */
final class Machine {
    private static final Path PROC = Path.of("/proc");
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");

    private Machine() {}

    /** The time that all processors have spent working since boot. */
    static Duration cpuTime() throws IOException {
        if (!Files.exists(PROC.resolve("stat"))) {
            return Duration.ZERO;
        }
        String[] ticks = Files.readAllLines(PROC.resolve("stat")).get(0).split(" +");
        // User, nice, system, and the two kinds of interrupt; a tick is 10 ms.
        return Duration.ofMillis(10
                * IntStream.of(1, 2, 3, 6, 7)
                        .mapToLong(field -> Long.parseLong(ticks[field]))
                        .sum());
    }

    static void resetPeakMemory(List<ProcessHandle> processes) throws IOException {
        for (Path file : files(processes, "clear_refs")) {
            Files.writeString(file, "5");
        }
    }

    static long peakMemory(List<ProcessHandle> processes) throws IOException {
        long bytes = 0;
        for (Path file : files(processes, "status")) {
            Matcher peak = PEAK.matcher(Files.readString(file));
            bytes += peak.find() ? 1024 * Long.parseLong(peak.group(1)) : 0;
        }
        return bytes;
    }

    /** That file of each process and of all that they started. */
    private static List<Path> files(List<ProcessHandle> processes, String name) {
        return processes.stream()
                .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                .map(process -> PROC.resolve(Long.toString(process.pid())).resolve(name))
                .filter(Files::exists)
                .toList();
    }
}
