package dev.millrace.extract.file.format;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Knows the folders of table formats, whose Parquet files also hold the rows that were deleted or replaced. */
public final class TableFolders {
    private static final Pattern LOG =
            Pattern.compile("(|.*?/)(_delta_log/.*|\\.hoodie/.*|metadata/[^/]*\\.metadata\\.json)");

    private TableFolders() {}

    /** Throws if a Parquet file among the picked paths belongs to a table whose log is among the listed ones. */
    public static void refuse(List<String> listed, List<String> picked, Origin origin) {
        Set<String> tables = listed.stream()
                .map(LOG::matcher)
                .filter(Matcher::matches)
                .map(log -> log.group(1))
                .collect(Collectors.toSet());
        if (picked.stream()
                .anyMatch(path -> path.endsWith(".parquet") && tables.stream().anyMatch(path::startsWith))) {
            throw origin.failure(
                    FileError.UNSUPPORTED_FILE,
                    "it matches files of a Delta, Hudi or Iceberg table, which also hold deleted and replaced rows; export the table as plain Parquet, or narrow the pattern");
        }
    }
}
