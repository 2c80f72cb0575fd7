package dev.millrace.sql;

import java.util.List;
import java.util.Set;

/**
 * Respells {@code job.x} as the table {@code "job.x"} with the alias {@code x}. It can't be a real schema, since the
 * queries of all jobs share the reporting database.
 */
final class JobNames {
    private static final Set<String> TAKE_NO_ALIAS = Set.of("table", "describe", "summarize");

    private JobNames() {}

    static void respell(List<Node> query, List<TableScan.Mention> mentions, SqlDialect dialect, Respellings spellings) {
        List<Token> tokens = Nodes.tokens(query);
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
                    spellings.replace(tokens.get(at), dialect.identifier(PhysicalNames.of(table.name())));
                    spellings.replace(tokens.get(at + 1), aliased ? " " : " AS ");
                    spellings.replace(name, aliased ? "" : dialect.identifier(PhysicalNames.of(table.dataset())));
                } else if (Nodes.at(tokens, at + 3).is(".")) {
                    // A column, as in job.x.id.
                    spellings.replace(tokens.get(at), "");
                    spellings.replace(tokens.get(at + 1), "");
                    spellings.replace(name, dialect.identifier(PhysicalNames.of(table.dataset())));
                }
            }
        }
    }
}
