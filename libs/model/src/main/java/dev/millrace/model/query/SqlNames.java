package dev.millrace.model.query;

import static dev.millrace.model.json.Fields.invalid;

import dev.millrace.model.failure.InvalidDefinition;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The rules for names that users later write in SQL. */
public final class SqlNames {
    private static final Pattern DATASET = Pattern.compile("[A-Za-z_][A-Za-z0-9_]{0,99}");
    private static final Pattern TABLE = Pattern.compile("[a-z_][a-z0-9_]{0,99}");
    private static final Pattern SUFFIXED = Pattern.compile(".*__(t|ct|csv)");
    private static final Set<String> RESERVED = Set.of("""
            all analyse analyze and any array as asc asymmetric authorization binary both case cast check collate
            collation column concurrently constraint create cross current_catalog current_date current_role
            current_schema current_time current_timestamp current_user default deferrable desc distinct do else end
            except false fetch for foreign freeze from full grant group having ilike in initially inner intersect into
            is isnull join lateral leading left like limit localtime localtimestamp natural not notnull null offset on
            only or order outer overlaps placing primary references returning right select session_user similar some
            symmetric system_user table tablesample then to trailing true union unique user using variadic verbose when
            where window with""".split("\\s+"));

    private SqlNames() {}

    /** Whether PostgreSQL reserves the word. */
    public static boolean isReserved(String word) {
        return RESERVED.contains(word.toLowerCase(Locale.ROOT));
    }

    public static void checkDataset(String name, String field) {
        if (!DATASET.matcher(name).matches()) {
            throw refuse(field, name, "use up to 100 letters, digits and '_', with no leading digit and no extension");
        }
    }

    public static void checkFile(String name, String field) {
        checkDataset(name, field);
        if (isReserved(name)) {
            throw refuse(field, name, "PostgreSQL reserves that word, so choose another");
        }
        if (name.equalsIgnoreCase("reference")) {
            throw refuse(field, name, "it is kept for a data model's reference data, so choose another");
        }
    }

    /** The name of a lookup or custom table, without its suffix. */
    public static void checkTable(String name, String field) {
        if (!TABLE.matcher(name).matches()) {
            throw refuse(field, name, "use up to 100 lower-case letters, digits and '_', with no leading digit");
        }
        if (SUFFIXED.matcher(name).matches()) {
            throw refuse(field, name, "leave out the suffix, which Millrace adds");
        }
    }

    private static InvalidDefinition refuse(String field, String name, String advice) {
        return invalid(field, "INVALID_NAME", "'%s' can't be the name; %s".formatted(name, advice));
    }
}
