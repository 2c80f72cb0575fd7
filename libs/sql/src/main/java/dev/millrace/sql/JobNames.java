package dev.millrace.sql;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Respells {@code job.x} as the table {@code "job.x"} with the alias {@code x}. It can't be a real schema, since the
 * queries of all jobs share the reporting database.
 */
final class JobNames {
    private static final Set<String> TAKE_NO_ALIAS = Set.of("table", "describe", "summarize");

    private JobNames() {}

    static Map<Token, String> spellings(List<Node> query, List<TableScan.Mention> mentions, SqlDialect dialect) {
        List<Token> tokens = Nodes.tokens(query);
        Map<Token, String> spellings = new HashMap<>();
        for (int at = 0; at + 2 < tokens.size(); at++) {
            Token name = tokens.get(at + 2);
            if (!TableScan.startsTypedDataset(tokens, at)) {
                continue;
            }
            for (TableScan.Mention mention : mentions) {
                TableReference table = mention.reference();
                if (!table.equals(TableReference.ofDataset(Nodes.foldedName(name)))) {
                    continue;
                }
                if (mention.table().equals(name)) {
                    boolean aliased = !mention.alias().equals(name)
                            || Nodes.at(tokens, at - 1).isAny(TAKE_NO_ALIAS);
                    spellings.put(tokens.get(at), dialect.identifier(PhysicalNames.of(table.name())));
                    spellings.put(tokens.get(at + 1), aliased ? " " : " AS ");
                    spellings.put(name, aliased ? "" : dialect.identifier(PhysicalNames.of(table.dataset())));
                } else if (Nodes.at(tokens, at + 3).is(".")) {
                    // A column, as in job.x.id.
                    spellings.put(tokens.get(at), "");
                    spellings.put(tokens.get(at + 1), "");
                    spellings.put(name, dialect.identifier(PhysicalNames.of(table.dataset())));
                }
            }
        }
        return spellings;
    }
}
