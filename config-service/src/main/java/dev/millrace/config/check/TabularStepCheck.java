package dev.millrace.config.check;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.config.syntax.StepSyntax;
import dev.millrace.model.dataset.TableVersion;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.query.Query;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.step.Step;
import dev.millrace.model.step.TabularStep;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.reporting.Catalog;
import dev.millrace.reporting.Reporting;
import dev.millrace.sql.rule.Lookup;
import dev.millrace.sql.rule.Rule;
import dev.millrace.steps.Rules;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Rules and regular expressions are well formed, and lookups name tables and columns that exist. */
@Singleton
final class TabularStepCheck implements DefinitionCheck {
    private final Catalog catalog;

    TabularStepCheck(Reporting reporting) {
        catalog = reporting.catalog();
    }

    @Override
    public void check(Definition saved, Review review) {
        if (!(saved instanceof Subscription subscription)) {
            return;
        }
        Set<String> written = new HashSet<>();
        for (int index = 0; index < subscription.steps().size(); index++) {
            Step step = subscription.steps().get(index);
            if (step instanceof TabularStep tabular) {
                String path = "steps[%s].%s".formatted(index, step.type());
                tabular.operation().regexes().forEach(regex -> checkRegex(regex, path, review));
                if (tabular.operation() instanceof Rules rules) {
                    checkRules(rules, written, path, review);
                }
            } else if (step instanceof QueryStep query && step.enabled()) {
                review.find(Query.class, query.query())
                        .ifPresent(found -> written.addAll(found.output().tables()));
            }
        }
    }

    private static void checkRegex(String regex, String path, Review review) {
        StepSyntax.regexComplaint(regex)
                .ifPresent(complaint -> review.error(
                        path,
                        "INVALID_REGEX",
                        "`%s` is no regular expression (%s); the syntax is RE2's, which has no look-around and no back-references"
                                .formatted(regex, complaint)));
    }

    /** A table that an earlier step writes will be another than the one that is stored now. */
    private void checkRules(Rules rules, Set<String> written, String stepPath, Review review) {
        for (int index = 0; index < rules.rules().size(); index++) {
            String path = "%s[%s]".formatted(stepPath, index);
            Rule rule;
            try {
                rule = StepSyntax.rule(rules.rules().get(index));
            } catch (Failure failure) {
                if (failure.code().fault() != Fault.USER) {
                    throw failure;
                }
                review.error(path, failure.code().name(), failure.getMessage());
                continue;
            }
            rule.lookups().stream()
                    .filter(lookup -> !written.contains(lookup.table()))
                    .forEach(lookup -> checkLookup(lookup, path, review));
        }
    }

    /** Only warnings, since the table may be made or replaced before the next job. */
    private void checkLookup(Lookup lookup, String path, Review review) {
        TableVersion table = catalog.versions(List.of(lookup.table())).get(lookup.table());
        if (table == null) {
            review.warn(path, "UNKNOWN_TABLE", TableCheck.missing(lookup.table()));
            return;
        }
        lookup.columns().stream()
                .filter(column -> table.indexOf(column) < 0)
                .forEach(column -> review.warn(
                        path,
                        "UNKNOWN_COLUMN",
                        "The table '%s' has no column '%s'; choose one of %s"
                                .formatted(table.name(), column, table.columnNames())));
    }
}
