package dev.millrace.extract.file.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** What a Parquet file says of itself, before DuckDB renames its columns and chooses their types. */
final class ParquetFooter {
    private static final byte[] MAGIC = "PAR1".getBytes(UTF_8);
    private static final int TAIL_BYTES = 8;

    private final Path file;
    private final long start;
    private final FileMetaData metadata;
    private final List<Leaf> leaves = new ArrayList<>();
    private final List<List<String>> siblings = new ArrayList<>();

    /**
     * A field that holds values.
     *
     * @param path from the column down to the field
     * @param chunk its place in each row group
     */
    record Leaf(List<SchemaElement> path, int chunk) {
        String column() {
            return path.get(0).getName();
        }

        SchemaElement field() {
            return path.get(path.size() - 1);
        }

        boolean isNested() {
            return path.size() > 1 || field().getRepetition_type() == FieldRepetitionType.REPEATED;
        }

        LogicalType logicalType() {
            return requireNonNullElse(field().getLogicalType(), new LogicalType());
        }
    }

    private ParquetFooter(Path file) throws IOException {
        this.file = file;
        try (FileChannel channel = FileChannel.open(file)) {
            long tailStart = Math.max(0, channel.size() - TAIL_BYTES);
            ByteBuffer tail = ByteBuffer.wrap(IOUtils.toByteArray(from(channel, tailStart), TAIL_BYTES))
                    .order(ByteOrder.LITTLE_ENDIAN);
            start = tailStart - Integer.toUnsignedLong(tail.getInt());
            if (!tail.equals(ByteBuffer.wrap(MAGIC)) || start < MAGIC.length) {
                throw new IOException("it does not end as Parquet does");
            }
            metadata = Util.readFileMetaData(from(channel, start));
        }
        Iterator<SchemaElement> schema = metadata.getSchema().iterator();
        addChildren(schema.next(), List.of(), schema);
    }

    /** Throws unless the footer is whole and the pages match their checksums, which DuckDB does not look at. */
    static ParquetFooter read(Origin origin, Path file) {
        try {
            ParquetFooter footer = new ParquetFooter(file);
            footer.verifyPages();
            return footer;
        } catch (IOException | NoSuchElementException e) {
            throw origin.damaged("Parquet", e);
        }
    }

    List<Leaf> leaves() {
        return leaves;
    }

    /** The names of the columns, and then those within each struct. */
    List<List<String>> siblings() {
        return siblings;
    }

    /** What the writer has noted under a key of its own. */
    Optional<String> note(String key) {
        return Stream.ofNullable(metadata.getKey_value_metadata())
                .flatMap(List::stream)
                .filter(entry -> entry.getKey().equals(key) && entry.isSetValue())
                .map(KeyValue::getValue)
                .findFirst();
    }

    /** Copies the pages, for one of the footers below to follow them. */
    void copyPages(Path copy) throws IOException {
        try (InputStream in = Files.newInputStream(file);
                OutputStream out = Files.newOutputStream(copy)) {
            IOUtils.copyLarge(in, out, 0, start, new byte[128 * 1024]);
        }
    }

    /** Makes the copy the same file, but with these fields as the bare numbers or bytes that are stored. */
    void endWithRaw(Path copy, List<Leaf> raw) throws IOException {
        FileMetaData changed = metadata.deepCopy();
        List<SchemaElement> fields =
                changed.getSchema().stream().filter(SchemaElement::isSetType).toList();
        for (Leaf leaf : raw) {
            strip(fields.get(leaf.chunk()));
            changed.getRow_groups().forEach(group -> strip(group.getColumns().get(leaf.chunk())));
        }
        end(copy, changed);
    }

    /** Makes the copy a file of this field alone, as it is stored, within plain lists and structs. */
    void endWithOnly(Path copy, Leaf leaf) throws IOException {
        List<SchemaElement> schema = new ArrayList<>(List.of(new SchemaElement("schema").setNum_children(1)));
        for (SchemaElement step : leaf.path()) {
            SchemaElement bare = strip(step.deepCopy());
            schema.add(bare.isSetType() ? bare : bare.setNum_children(1));
        }
        List<RowGroup> groups = metadata.getRow_groups().stream()
                .map(group -> new RowGroup(
                        List.of(strip(group.getColumns().get(leaf.chunk()).deepCopy())),
                        group.getTotal_byte_size(),
                        group.getNum_rows()))
                .toList();
        end(copy, new FileMetaData(metadata.getVersion(), schema, metadata.getNum_rows(), groups));
    }

    private void end(Path copy, FileMetaData footer) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, bytes);
        bytes.write(ByteBuffer.allocate(TAIL_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(bytes.size())
                .put(MAGIC)
                .array());
        try (FileChannel channel = FileChannel.open(copy, StandardOpenOption.WRITE)) {
            bytes.writeTo(Channels.newOutputStream(channel.truncate(start).position(start)));
        }
    }

    private static SchemaElement strip(SchemaElement field) {
        field.unsetLogicalType();
        field.unsetConverted_type();
        return field.getType() == Type.INT96
                ? field.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(12)
                : field;
    }

    private static ColumnChunk strip(ColumnChunk chunk) {
        ColumnMetaData values = chunk.getMeta_data();
        values.unsetStatistics();
        values.setType(values.getType() == Type.INT96 ? Type.FIXED_LEN_BYTE_ARRAY : values.getType());
        return chunk;
    }

    /** The schema lists its tree depth first. */
    private void addChildren(SchemaElement parent, List<SchemaElement> above, Iterator<SchemaElement> schema) {
        List<String> names = new ArrayList<>();
        siblings.add(names);
        for (int count = 0; count < parent.getNum_children(); count++) {
            SchemaElement child = schema.next();
            List<SchemaElement> path =
                    Stream.concat(above.stream(), Stream.of(child)).toList();
            names.add(child.getName());
            if (child.getNum_children() > 0) {
                child.unsetType();
                addChildren(child, path, schema);
            } else if (child.isSetType()) {
                leaves.add(new Leaf(path, leaves.size()));
            }
        }
    }

    private void verifyPages() throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            for (RowGroup group : metadata.getRow_groups()) {
                for (ColumnChunk chunk : group.getColumns()) {
                    if (chunk.isSetMeta_data() && group.getNum_rows() > 0) {
                        verifyPages(channel, chunk.getMeta_data());
                    }
                }
            }
        }
    }

    /** A writer gives every page a checksum, or none. */
    private static void verifyPages(FileChannel channel, ColumnMetaData chunk) throws IOException {
        long first = chunk.getDictionary_page_offset() > 0
                ? Math.min(chunk.getDictionary_page_offset(), chunk.getData_page_offset())
                : chunk.getData_page_offset();
        BoundedInputStream in = BoundedInputStream.builder()
                .setInputStream(from(channel, first))
                .get();
        while (in.getCount() < chunk.getTotal_compressed_size()) {
            PageHeader page = Util.readPageHeader(in);
            if (!page.isSetCrc()) {
                return;
            }
            CRC32 checksum = new CRC32();
            IOUtils.copyLarge(
                    new CheckedInputStream(in, checksum),
                    OutputStream.nullOutputStream(),
                    0,
                    page.getCompressed_page_size());
            if ((int) checksum.getValue() != page.getCrc()) {
                throw new IOException("a page does not match its checksum");
            }
        }
    }

    private static InputStream from(FileChannel channel, long position) throws IOException {
        return new BufferedInputStream(Channels.newInputStream(channel.position(position)));
    }
}
