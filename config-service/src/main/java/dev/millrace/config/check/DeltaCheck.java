package dev.millrace.config.check;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.query.Query;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.step.TabularStep;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.TableReference;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowStep;
import jakarta.inject.Singleton;
import java.util.List;

/** Finds the steps that would take a delta for the whole of its table. */
@Singleton
final class DeltaCheck implements DefinitionCheck {
    @Override
    public void check(Definition saved, Review review) {
        if (!(saved instanceof Subscription subscription)) {
            return;
        }
        for (FlowStep step : review.flow(subscription).map(DataFlow::steps).orElse(List.of())) {
            if (step.deltaInputs().isEmpty()) {
                continue;
            }
            if (step.step() instanceof QueryStep named) {
                SelectStatement statement =
                        SelectStatement.of(review.definitions().get(Query.class, named.query()));
                checkJoins(step, statement, review);
                checkMerges(step, statement, review);
            } else if (step.step() instanceof TabularStep tabular
                    && !tabular.operation().changesKey().isEmpty()) {
                review.error(StepCheck.path(step), "CHANGES_ON_DELTA", """
                        '%s' holds only changes, so every row that it leaves out would count as deleted; remove this step, \
                        or extract in full""".formatted(
                                step.deltaInputs().get(0)));
            }
        }
    }

    private static void checkJoins(FlowStep step, SelectStatement statement, Review review) {
        List<TableReference> deltas =
                step.deltaInputs().stream().map(TableReference::ofDataset).toList();
        for (List<TableReference> branch : statement.branches()) {
            List<String> joined = branch.stream()
                    .filter(deltas::contains)
                    .map(TableReference::name)
                    .distinct()
                    .toList();
            if (joined.size() > 1) {
                review.warn(StepCheck.path(step), "JOINS_DELTAS", """
                        %s joins the deltas %s, so a changed row finds only partners that changed too; extract all but one \
                        in full, or join reporting tables""".formatted(StepCheck.label(step), joined));
            }
        }
    }

    private static void checkMerges(FlowStep step, SelectStatement statement, Review review) {
        // Two tables get the same rows, so merging with either serves both.
        boolean merges =
                statement.matchesRows() && step.tablesWritten().stream().anyMatch(step.tablesRead()::contains);
        if (!merges) {
            step.tablesWritten()
                    .forEach(table -> review.warn(StepCheck.path(step), "DELTA_NOT_MERGED", """
                    %s writes '%s' from the delta '%s' without merging by key, so the table loses or repeats rows; add with \
                    UNION ALL the rows of %2$s whose key is not in the delta""".formatted(
                            StepCheck.label(step), table, step.deltaInputs().get(0))));
        }
    }
}
