package dev.millrace.transform.engine;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.TableVersion;
import dev.millrace.sql.ColumnUse;
import dev.millrace.sql.PhysicalNames;
import java.util.List;
import java.util.stream.IntStream;

/** A table that a query reads. Its name and its columns' names are as the user knows them. */
public sealed interface Source {
    String name();

    List<Column> columns();

    long bytes();

    default String physicalName() {
        return PhysicalNames.of(name());
    }

    default List<Column> physicalColumns() {
        List<Column> columns = columns();
        List<String> names =
                PhysicalNames.ofColumns(columns.stream().map(Column::name).toList());
        return IntStream.range(0, names.size())
                .mapToObj(
                        index -> new Column(names.get(index), columns.get(index).type()))
                .toList();
    }

    /** Rows in the object store, which the query sees with the dataset's types. */
    record Stored(String name, Dataset dataset) implements Source {
        public static Stored asText(String name, Dataset dataset) {
            return of(name, dataset, ColumnUse.NONE);
        }

        /** Only the columns that are {@code typed} keep their types, so that no other is parsed, or can fail to be. */
        public static Stored of(String name, Dataset dataset, ColumnUse typed) {
            List<Column> columns = dataset.columns().stream()
                    .map(column -> typed.includes(column.name()) ? column : Column.text(column.name()))
                    .toList();
            return new Stored(name, new Dataset(columns, dataset.parts()));
        }

        @Override
        public List<Column> columns() {
            return dataset.columns();
        }

        @Override
        public long bytes() {
            return dataset.bytes();
        }
    }

    /** A table of the reporting database. */
    record Reported(TableVersion version, boolean masked, ColumnUse used) implements Source {
        @Override
        public String name() {
            return version.name();
        }

        @Override
        public List<Column> columns() {
            return version.columns();
        }

        @Override
        public long bytes() {
            return version.bytes();
        }
    }
}
