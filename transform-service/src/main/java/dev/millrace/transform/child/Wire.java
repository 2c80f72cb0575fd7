package dev.millrace.transform.child;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a worker and its child processes say to each other: tables of text, each value with its length. */
final class Wire {
    /** Bounds what a broken child can make its worker allocate. */
    private static final int LARGEST = 64 << 20;

    private static final int NULL = -1;

    private Wire() {}

    static void write(DataOutputStream out, List<? extends List<@Nullable String>> rows) throws IOException {
        out.writeInt(rows.size());
        for (List<@Nullable String> row : rows) {
            out.writeInt(row.size());
            for (String value : row) {
                if (value == null) {
                    out.writeInt(NULL);
                } else {
                    byte[] bytes = value.getBytes(UTF_8);
                    out.writeInt(bytes.length);
                    out.write(bytes);
                }
            }
        }
    }

    static List<List<@Nullable String>> read(DataInputStream in) throws IOException {
        List<List<@Nullable String>> rows = new ArrayList<>();
        long size = 0;
        for (int rowsLeft = in.readInt(); rowsLeft > 0; rowsLeft--) {
            List<@Nullable String> row = new ArrayList<>();
            for (int valuesLeft = in.readInt(); valuesLeft > 0; valuesLeft--) {
                int length = in.readInt();
                size += Integer.BYTES + Math.max(length, 0L);
                if (length < NULL || size > LARGEST) {
                    throw new IOException("A message is larger than " + LARGEST + " bytes");
                }
                byte[] bytes = new byte[Math.max(length, 0)];
                in.readFully(bytes);
                row.add(length == NULL ? null : new String(bytes, UTF_8));
            }
            rows.add(row);
        }
        return rows;
    }
}
