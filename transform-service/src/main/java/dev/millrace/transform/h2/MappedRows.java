package dev.millrace.transform.h2;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The rows of a dataset's files, read in place. The heap holds only where each row starts. */
final class MappedRows {
    private static final int WINDOW = 1 << 30;

    private static final AtomicLong BYTES_MAPPED = new AtomicLong();

    private final List<ByteBuffer> windows = new ArrayList<>();
    /** The window in the upper half, the position in the lower. */
    private final long[] starts;

    private int count;

    MappedRows(List<Path> files, int rows) {
        this(files, rows, WINDOW);
    }

    MappedRows(List<Path> files, int rows, int window) {
        starts = new long[rows];
        for (Path file : files) {
            try (FileChannel channel = FileChannel.open(file)) {
                for (long position = 0; position < channel.size(); ) {
                    long length = Math.min(window, channel.size() - position);
                    position += add(channel.map(MapMode.READ_ONLY, position, length));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Notes the whole rows of a window, and gives their length. */
    private int add(ByteBuffer window) throws IOException {
        long number = (long) windows.size() << Integer.SIZE;
        windows.add(window);
        BYTES_MAPPED.addAndGet(window.limit());
        int start = 0;
        boolean quoted = false;
        for (int at = 0, end = window.limit(); at < end; at++) {
            byte next = window.get(at);
            if (next == '"') {
                quoted = !quoted;
            } else if (next == '\n' && !quoted) {
                starts[count++] = number | start;
                start = at + 1;
            }
        }
        if (start == 0) {
            throw new IOException("Row " + (count + 1) + " has no end");
        }
        return start;
    }

    /** How much has been mapped since the last call. */
    static long takeBytesMapped() {
        return BYTES_MAPPED.getAndSet(0);
    }

    int count() {
        return count;
    }

    Cells cells(int row, int columns) {
        return new Cells(windows.get((int) (starts[row] >>> Integer.SIZE)), (int) starts[row], columns);
    }

    /** The cells of one row. It is read only as far as the last cell that is asked for. */
    static final class Cells {
        private final ByteBuffer window;
        private final int[] starts;
        private int found;

        private Cells(ByteBuffer window, int start, int columns) {
            this.window = window;
            starts = new int[columns + 1];
            starts[0] = start;
        }

        @Nullable
        String get(int column) {
            while (found <= column) {
                starts[found + 1] = endOfCell(starts[found]) + 1;
                found++;
            }
            int length = starts[column + 1] - 1 - starts[column];
            if (length == 0) {
                return null;
            }
            byte[] bytes = new byte[length];
            window.get(starts[column], bytes);
            return bytes[0] == '"'
                    ? new String(bytes, 1, length - 2, UTF_8).replace("\"\"", "\"")
                    : new String(bytes, UTF_8);
        }

        private int endOfCell(int start) {
            boolean quoted = false;
            for (int at = start; ; at++) {
                byte next = window.get(at);
                if (next == '"') {
                    quoted = !quoted;
                } else if ((next == ',' || next == '\n') && !quoted) {
                    return at;
                }
            }
        }
    }
}
