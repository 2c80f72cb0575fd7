package dev.millrace.extract.database.dialect;

import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.model.stage.Landmarks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds in PostgreSQL's catalog, which any login may read, where the rows of a table or a view come from. */
final class PostgresLineage {
    /**
     * {@code below} is what a view reads and a parent includes, to any depth. {@code related} adds whatever those are
     * partitions of. {@code called} are the functions in those views that are not built in and may read tables.
     */
    private static final String WITH = """
            WITH RECURSIVE below(id) AS (
                SELECT ?::regclass::oid
                UNION
                SELECT link.id FROM below, LATERAL (
                    SELECT inhrelid FROM pg_inherits WHERE inhparent = below.id
                    UNION ALL
                    SELECT d.refobjid FROM pg_rewrite r
                    JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid
                    WHERE r.ev_class = below.id AND r.ev_type = '1' AND d.refclassid = 'pg_class'::regclass) link(id)
            ), related(id) AS (
                SELECT id FROM below UNION SELECT inhparent FROM related JOIN pg_inherits ON inhrelid = related.id
            ), called(language) AS (
                SELECT l.lanname FROM below
                JOIN pg_rewrite r ON r.ev_class = below.id AND r.ev_type = '1'
                JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid AND d.refclassid = 'pg_proc'::regclass
                JOIN pg_proc p ON p.oid = d.refobjid AND p.provolatile <> 'i' JOIN pg_language l ON l.oid = p.prolang
            )
            """;

    private static final String SHOWING_IN = WITH + """
            SELECT n.nspname, c.relname, EXISTS (SELECT FROM called WHERE language NOT IN ('c', 'internal'))
            FROM related JOIN pg_class c ON c.oid = related.id JOIN pg_namespace n ON n.oid = c.relnamespace""";

    /** With no sequence of its own, a column may be renamed by a view, or filled by a trigger or an application. */
    private static final String ORIGIN = WITH + """
            , fills(sequence, id, attnum) AS (
                SELECT objid, refobjid, refobjsubid FROM pg_depend JOIN pg_sequence ON seqrelid = objid
                WHERE classid = 'pg_class'::regclass AND refclassid = 'pg_class'::regclass
                UNION ALL
                SELECT refobjid, adrelid, adnum FROM pg_sequence JOIN pg_depend ON refobjid = seqrelid JOIN pg_attrdef a ON a.oid = objid
                WHERE classid = 'pg_attrdef'::regclass AND refclassid = 'pg_class'::regclass
            ), own(sequence) AS (
                SELECT sequence FROM fills JOIN related USING (id)
                JOIN pg_attribute a ON a.attrelid = id AND a.attnum = fills.attnum AND a.attname = ?
            )
            SELECT EXISTS (SELECT FROM below JOIN pg_class c ON c.oid = id WHERE c.relkind IN ('m', 'f'))
                       OR EXISTS (SELECT FROM below JOIN pg_subscription_rel ON srrelid = id) OR EXISTS (SELECT FROM called),
                   EXISTS (SELECT FROM pg_sequence WHERE seqcache > 1 AND CASE
                       WHEN EXISTS (TABLE own) THEN seqrelid IN (TABLE own)
                       ELSE seqrelid NOT IN (SELECT sequence FROM fills) OR seqrelid IN (SELECT sequence FROM fills JOIN related USING (id)) END),
                   (SELECT md5(string_agg(relfilenode::text, ' ' ORDER BY relfilenode)) FROM pg_class WHERE oid IN (TABLE below) AND relkind = 'r'),
                   (SELECT md5(string_agg(relfilenode::text, ' ' ORDER BY relfilenode)) FROM pg_class WHERE oid IN (TABLE own))""";

    /**
     * Where a cursor column's values come from.
     *
     * @param copied whether some rows were written elsewhere or earlier, as behind a foreign table or a materialized view
     * @param cached whether sessions may hold its numbers in stock
     * @param storage null if it has no sequence of its own
     */
    record Origin(boolean copied, boolean cached, Landmarks.@Nullable Storage storage) {}

    private PostgresLineage() {}

    /** The catalog does not tell what a function reads, so a view that calls one may show any table. */
    static List<SourceTable> showingIn(Session session, SourceTable table, List<SourceTable> others) {
        Set<SourceTable> showing = new HashSet<>();
        session.forEachRow(
                SHOWING_IN,
                row -> {
                    for (SourceTable other : others) {
                        if (row.getBoolean(3)
                                || (other.schema().equals(row.getString(1))
                                        && other.name().equals(row.getString(2)))) {
                            showing.add(other);
                        }
                    }
                },
                table.sql());
        return others.stream().filter(showing::contains).toList();
    }

    static Origin originOf(Session session, SourceTable table, SourceColumn cursor) {
        List<Origin> found = new ArrayList<>();
        session.forEachRow(
                ORIGIN,
                row -> found.add(new Origin(
                        row.getBoolean(1),
                        row.getBoolean(2) && !cursor.kind().isTime(),
                        row.getString(3) == null || row.getString(4) == null
                                ? null
                                : new Landmarks.Storage(row.getString(3), row.getString(4)))),
                table.sql(),
                cursor.name());
        return found.get(0);
    }
}
