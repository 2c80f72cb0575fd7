package dev.millrace.sql.rank;

import dev.millrace.model.dataset.Column;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.PhysicalNames;
import dev.millrace.sql.SqlDialect;
import dev.millrace.sql.Token;
import java.util.List;
import java.util.Optional;

/**
 * A column of a table or of a query, or the value of an expression.
 *
 * @param name in lower case; empty if it has none
 * @param label the name as SQL must write it
 * @param sql gives its value where it is declared
 * @param identity is the same for all the ways to write one column
 */
record Field(String name, String label, String sql, String identity, Optional<Disguise> disguise) {
    static Field of(Column column, Optional<Disguise> disguise) {
        String label = quoted(column.name());
        return new Field(PhysicalNames.fold(column.name()), label, label, label, disguise);
    }

    static Field unnamed(String sql, Optional<Disguise> disguise) {
        return new Field("", "", sql, sql.replaceAll("\\s+", ""), disguise);
    }

    static String labelOf(Node name) {
        return name instanceof Token token && token.kind() == Token.Kind.QUOTED_NAME
                ? token.text()
                : quoted(Nodes.foldedName(name));
    }

    Field named(Node newName) {
        return new Field(Nodes.foldedName(newName), labelOf(newName), sql, identity, disguise);
    }

    Field writtenAs(String newSql) {
        return new Field(name, label, newSql, identity, disguise);
    }

    /** As a column of a table, whose alias and dot are the prefix. */
    Field under(String prefix) {
        return new Field(name, label, prefix + label, prefix + label, disguise);
    }

    Field mergedWith(Field other) {
        return new Field(name, label, sql, identity, Disguise.merge(List.of(disguise, other.disguise)));
    }

    private static String quoted(String name) {
        return SqlDialect.POSTGRES.identifier(name);
    }
}
