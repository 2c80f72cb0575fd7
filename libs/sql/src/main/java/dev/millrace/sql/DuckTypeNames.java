package dev.millrace.sql;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Respells the types for which DuckDB would silently drop digits that PostgreSQL keeps. It has no setting for either: its
 * FLOAT has four bytes, and its NUMERIC with no precision has three decimals.
 */
final class DuckTypeNames {
    /** Nine decimals leave a product of three such numbers eleven digits before the point. */
    private static final String WIDE_DECIMAL = "DECIMAL(38,9)";

    private static final Map<String, String> WIDER =
            Map.of("numeric", WIDE_DECIMAL, "decimal", WIDE_DECIMAL, "dec", WIDE_DECIMAL, "float", "DOUBLE");
    private static final Set<String> CASTS = Set.of("cast", "try_cast");

    private DuckTypeNames() {}

    /** The new spelling of each token that names such a type. A column or an alias of the same name is left alone. */
    static Map<Token, String> widened(List<Node> nodes) {
        Map<Token, String> spellings = new HashMap<>();
        collect(nodes, false, spellings);
        return spellings;
    }

    private static void collect(List<Node> level, boolean inCast, Map<Token, String> spellings) {
        for (int at = 0; at < level.size(); at++) {
            Node previous = Nodes.at(level, at - 1);
            Node next = Nodes.at(level, at + 1);
            if (level.get(at) instanceof Group group) {
                collect(group.nodes(), CASTS.contains(Nodes.foldedName(previous)), spellings);
            } else if (level.get(at) instanceof Token token) {
                String wider = WIDER.get(Nodes.foldedName(token));
                boolean isType = previous.is("::")
                        || (inCast && previous.is("as"))
                        || (next instanceof Token value && value.isString());
                boolean hasPrecision =
                        next instanceof Group arguments && arguments.open().is("(");
                if (wider != null && isType && !hasPrecision) {
                    spellings.put(token, wider);
                }
            }
        }
    }
}
