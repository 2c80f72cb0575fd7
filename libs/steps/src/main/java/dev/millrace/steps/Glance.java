package dev.millrace.steps;

import dev.millrace.model.stage.Parallel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the bytes of stored rows. It answers a survey's commonest questions in a fraction of DuckDB's time,
 * and it judges nothing: what is at all unusual it leaves to SQL.
 */
final class Glance {
    private static final int BLOCK_BYTES = 1 << 20;
    private static final int LONGEST_ROW = 64 << 10;

    private final StoredRows stored;
    private final boolean[] isNumber;
    private final boolean[] isKey;
    private @Nullable Fingerprints keys;
    private @Nullable List<RowBlock.Findings> findings;
    private volatile boolean givenUp;

    /** The most digits that a column's values have before the point, and after it. */
    record Digits(int whole, int fraction) {}

    private record Range(Path file, long start) {}

    Glance(StoredRows stored) {
        this.stored = stored;
        isNumber = new boolean[stored.width()];
        isKey = new boolean[stored.width()];
    }

    /** Questions are taken until the first answer is needed. */
    boolean isOver() {
        return findings != null;
    }

    /** Answers if each value is empty, or a short number such as -12.5. */
    Supplier<Optional<Digits>> digits(Field field) {
        Integer cell = stored.cells().get(field.sql());
        if (cell == null) {
            return Optional::empty;
        }
        isNumber[cell] = true;
        return () -> {
            List<RowBlock.Findings> blocks = look();
            int whole =
                    blocks.stream().mapToInt(block -> block.whole()[cell]).max().orElse(0);
            int fraction = blocks.stream()
                    .mapToInt(block -> block.fraction()[cell])
                    .max()
                    .orElse(0);
            return givenUp || whole == RowBlock.NOT_PLAIN ? Optional.empty() : Optional.of(new Digits(whole, fraction));
        };
    }

    /** True only if no two rows agree in all these fields. False proves nothing. */
    BooleanSupplier provesUnique(List<Field> key) {
        boolean isStored =
                !key.isEmpty() && key.stream().allMatch(field -> stored.cells().containsKey(field.sql()));
        if (keys != null || !isStored || !Fingerprints.fit(stored.rows())) {
            return () -> false;
        }
        key.forEach(field -> isKey[stored.cells().getOrDefault(field.sql(), 0)] = true);
        Fingerprints seen = new Fingerprints(stored.rows());
        keys = seen;
        return () -> {
            look();
            return !givenUp && !seen.mayRepeat();
        };
    }

    private List<RowBlock.Findings> look() {
        if (findings == null) {
            List<Range> ranges = new ArrayList<>();
            for (Path file : stored.files()) {
                for (long start = 0, size = file.toFile().length(); start < size; start += BLOCK_BYTES) {
                    ranges.add(new Range(file, start));
                }
            }
            findings = Parallel.map(ranges, Runtime.getRuntime().availableProcessors(), this::read).stream()
                    .flatMap(Optional::stream)
                    .toList();
            givenUp |= findings.stream().mapToLong(RowBlock.Findings::rows).sum() != stored.rows();
        }
        return findings;
    }

    /** Takes the rows that start in a range. The byte before it tells whether one starts right there. */
    private Optional<RowBlock.Findings> read(Range range) throws IOException {
        if (givenUp) {
            return Optional.empty();
        }
        int before = range.start() == 0 ? 0 : 1;
        long from = range.start() - before;
        byte[] bytes = new byte[(int) Math.min(Files.size(range.file()) - from, BLOCK_BYTES + LONGEST_ROW)];
        try (InputStream in = Files.newInputStream(range.file())) {
            in.skipNBytes(from);
            in.readNBytes(bytes, 0, bytes.length);
        }
        Optional<RowBlock.Findings> found =
                new RowBlock(bytes, isNumber, isKey, keys).read(before > 0, before + BLOCK_BYTES);
        if (found.isEmpty() || (!found.get().hasPlainColumn() && (keys == null || keys.mayRepeat()))) {
            givenUp = true;
        }
        return found;
    }
}
