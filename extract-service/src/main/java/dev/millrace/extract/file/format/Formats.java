package dev.millrace.extract.file.format;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.extract.Glob;
import dev.millrace.model.extract.SourceFormat;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Unpacks a file and reads it in the format that its extension names. One that names none is CSV. */
public final class Formats {
    private static final Set<String> UNSUPPORTED = Set.of(
            "xls", "xlsb", "ods", "numbers", "pdf", "xml", "avro", "orc", "zip", "gz", "gzip", "tar", "tgz", "7z",
            "rar", "bz2", "xz", "zst");

    /** The extensions that are taken at their word. */
    private static final Set<String> TELLING =
            Set.of("csv", "tsv", "txt", "json", "jsonl", "ndjson", "xlsx", "xlsm", "parquet", "zip");

    private Formats() {}

    public static List<Table> read(SourceFile file, Reading reading) {
        return read(file, reading, Formats::unpack);
    }

    private interface Content {
        List<Table> read(SourceFile file, Reading reading) throws IOException;
    }

    private static List<Table> read(SourceFile file, Reading reading, Content content) {
        List<Partition> partitions = Partition.of(file, reading);
        try {
            return (TELLING.contains(file.extension())
                            ? content.read(file, reading)
                            : parquetOr(content, file, reading))
                    .stream().map(table -> table.below(partitions)).toList();
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }

    /** Hive gives Parquet no extension, and others add that of its inner codec, as in {@code .parquet.gzip}. */
    private static List<Table> parquetOr(Content other, SourceFile file, Reading reading) throws IOException {
        try (BufferedInputStream in = new BufferedInputStream(file.open())) {
            SourceFile opened = new SourceFile(file.origin(), file.fileName(), () -> in, file.local());
            SourceFormat.Type type = requireNonNullElse(reading.format().type(), SourceFormat.Type.PARQUET);
            return type == SourceFormat.Type.PARQUET && Signatures.isParquet(in)
                    ? List.of(readAs(type, opened, reading))
                    : other.read(opened, reading);
        }
    }

    private static List<Table> unpack(SourceFile file, Reading reading) throws IOException {
        return switch (file.extension()) {
            case "zip" -> file.onDisk(reading.execution(), path -> readZip(file.origin(), path, reading));
            case "gz", "gzip" -> readPlain(gunzipped(file), reading);
            default -> readPlain(file, reading);
        };
    }

    private static List<Table> readPlain(SourceFile file, Reading reading) throws IOException {
        SourceFormat.Type type = reading.format().type();
        return List.of(readAs(type == null ? typeOf(file) : type, file, reading));
    }

    private static Table readAs(SourceFormat.Type type, SourceFile file, Reading reading) throws IOException {
        Execution execution = reading.execution();
        boolean lines = type == SourceFormat.Type.JSONL || file.isPart();
        return switch (type) {
            case CSV -> CsvFile.read(file, reading);
            case JSON, JSONL -> file.onDisk(execution, path -> JsonFile.read(file.origin(), path, lines, reading));
            case XLSX -> file.onDisk(execution, path -> XlsxFile.read(file.origin(), path, reading));
            case PARQUET ->
                Typing.convert(file.onDisk(execution, path -> ParquetFile.read(file.origin(), path, reading)), reading);
        };
    }

    private static SourceFormat.Type typeOf(SourceFile file) {
        if (UNSUPPORTED.contains(file.extension())) {
            throw file.origin()
                    .failure(
                            FileError.UNSUPPORTED_FILE,
                            ".%s can't be read here; supply CSV, xlsx, JSON Lines or Parquet, packed at most once as zip or gzip, or set format.type if the extension is wrong"
                                    .formatted(file.extension()));
        }
        return switch (file.extension()) {
            case "json" -> SourceFormat.Type.JSON;
            case "jsonl", "ndjson" -> SourceFormat.Type.JSONL;
            case "xlsx", "xlsm" -> SourceFormat.Type.XLSX;
            case "parquet" -> SourceFormat.Type.PARQUET;
            default -> SourceFormat.Type.CSV;
        };
    }

    private static SourceFile gunzipped(SourceFile file) {
        return new SourceFile(
                file.origin(), FilenameUtils.removeExtension(file.fileName()), () -> gunzip(file), Optional.empty());
    }

    private static InputStream gunzip(SourceFile file) throws IOException {
        InputStream packed = new BufferedInputStream(file.open(), 64 * 1024);
        try {
            GzipCompressorInputStream gzip = GzipCompressorInputStream.builder()
                    .setInputStream(packed)
                    .setDecompressConcatenated(true)
                    .get();
            return new WatchedStream(
                    gzip,
                    e -> file.origin().damaged("gzip", e),
                    (bytes, atEnd) -> Limits.checkUnpacked(bytes, gzip.getCompressedCount(), file.origin()));
        } catch (IOException e) {
            packed.close();
            throw file.origin().damaged("gzip", e);
        }
    }

    private static List<Table> readZip(Origin origin, Path path, Reading reading) throws IOException {
        try (ZipArchive zip = ZipArchive.open(origin, path, "a zip archive")) {
            List<Table> tables =
                    reading.each(chosenEntries(origin, zip, reading.format().entry()), 1, (entry, part) -> {
                        SourceFile file = new SourceFile(
                                Origin.of(entry.getName() + " in " + origin.name()),
                                entry.getName(),
                                () -> zip.read(entry),
                                Optional.empty());
                        return read(file, part, Formats::readPlain);
                    });
            if (reading.format().entry() == null
                    && tables.stream()
                                    .map(Formats::columnSet)
                                    .filter(names -> !names.isEmpty())
                                    .distinct()
                                    .count()
                            > 1) {
                throw origin.failure(
                        FileError.AMBIGUOUS_FILE,
                        "its files have different columns; set format.entry to a pattern for those to read, out of "
                                + names(zip));
            }
            return tables;
        }
    }

    private static List<ZipArchiveEntry> chosenEntries(Origin origin, ZipArchive zip, @Nullable String pattern) {
        Glob glob = Glob.of(requireNonNullElse(pattern, "**"));
        List<ZipArchiveEntry> entries = zip.entries().stream()
                .filter(entry -> glob.matches(entry.getName()))
                .toList();
        if (entries.isEmpty()) {
            throw origin.failure(
                    FileError.FILE_NOT_FOUND,
                    "it holds no file to read; check format.entry against its content, " + names(zip));
        }
        TableFolders.refuse(
                zip.entries().stream().map(ZipArchiveEntry::getName).toList(),
                entries.stream().map(ZipArchiveEntry::getName).toList(),
                origin);
        return entries;
    }

    private static Set<String> columnSet(Table table) {
        return table.dataset().columnNames().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    private static List<String> names(ZipArchive zip) {
        return zip.entries().stream().map(ZipArchiveEntry::getName).limit(20).toList();
    }
}
