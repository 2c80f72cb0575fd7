package dev.millrace.sql.rank;

import dev.millrace.sql.Group;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** @param complete false if there are more columns, as a table function has, so that positions tell nothing */
record Rows(List<Field> fields, boolean complete) {
    static final Rows NONE = new Rows(List.of(), true);
    static final Rows UNKNOWN = new Rows(List.of(), false);

    static Rows of(Field field) {
        return new Rows(List.of(field), true);
    }

    Optional<Field> find(String name) {
        return fields.stream().filter(field -> field.name().equals(name)).findFirst();
    }

    Optional<Field> at(int index) {
        return complete && index >= 0 && index < fields.size() ? Optional.of(fields.get(index)) : Optional.empty();
    }

    Rows and(Rows more) {
        return new Rows(Stream.concat(fields.stream(), more.fields.stream()).toList(), complete && more.complete);
    }

    Rows map(UnaryOperator<Field> change) {
        return new Rows(fields.stream().map(change).toList(), complete);
    }

    Rows filter(Predicate<Field> wanted) {
        return new Rows(fields.stream().filter(wanted).toList(), complete);
    }

    /** Under a list of names, as in {@code t(a, b)}, which may be shorter than the row. */
    Rows renamed(Group names) {
        List<Field> renamed = new ArrayList<>(complete ? fields : List.of());
        List<List<Node>> list = Nodes.split(names.nodes(), ",");
        for (int index = 0; index < list.size(); index++) {
            Node name = Nodes.at(list.get(index), 0);
            if (index < renamed.size()) {
                renamed.set(index, renamed.get(index).named(name));
            } else {
                renamed.add(Field.unnamed("", Optional.empty()).named(name));
            }
        }
        return new Rows(renamed, true);
    }

    /** With the rows of another side of a UNION below. */
    Rows above(Rows lower, boolean byName) {
        List<Field> merged = IntStream.range(0, fields.size())
                .mapToObj(index -> {
                    Field field = fields.get(index);
                    Optional<Field> partner = byName || !complete ? lower.find(field.name()) : lower.at(index);
                    return field.mergedWith(partner.orElseGet(() -> Field.unnamed("", Optional.empty())));
                })
                .toList();
        Rows both = new Rows(merged, complete);
        return byName ? both.and(lower.filter(field -> find(field.name()).isEmpty())) : both;
    }
}
