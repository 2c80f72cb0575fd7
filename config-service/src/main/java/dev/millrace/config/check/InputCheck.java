package dev.millrace.config.check;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.Query;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowStep;
import jakarta.inject.Singleton;
import java.util.regex.Pattern;

/** A query's {@code inputs} name streams that a subscription leaves. */
@Singleton
final class InputCheck implements DefinitionCheck {
    private static final Pattern JOB_ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    @Override
    public void check(Definition saved, Review review) {
        if (saved instanceof Query query) {
            for (int index = 0; index < query.inputs().size(); index++) {
                checkInput(query.inputs().get(index), "inputs[%s].".formatted(index), review);
            }
        } else if (saved instanceof Subscription subscription) {
            review.flow(subscription).ifPresent(flow -> {
                checkFollowers(subscription, flow, review);
                flow.steps().forEach(step -> checkOwnStream(step, flow, review));
            });
        }
    }

    private static void checkInput(Input input, String path, Review review) {
        if (input.jobId().filter(id -> !JOB_ID.matcher(id).matches()).isPresent()) {
            review.error(path + "streams", "INVALID_VALUE", "'streams' must be latest, all, or the id of a job");
        }
        review.require(Subscription.class, input.subscription(), path + "subscription")
                .flatMap(review::flow)
                // The stream of a past job stays, whatever the subscription makes today.
                .filter(flow -> input.jobId().isEmpty() && !flow.datasets().contains(input.dataset()))
                .ifPresent(flow -> review.error(
                        path + "dataset",
                        "UNKNOWN_DATASET",
                        "Subscription '%s' has no dataset '%s'; choose one of %s"
                                .formatted(input.subscription(), input.dataset(), flow.datasets())));
    }

    /** Beside the job's own rows, the last job's may well be meant, to compare them. */
    private static void checkOwnStream(FlowStep step, DataFlow flow, Review review) {
        if (step.step() instanceof QueryStep named && step.inputs().isEmpty()) {
            flow.plan().query(named.query()).inputs().stream()
                    .filter(input -> input.subscription()
                                    .equals(flow.plan().subscription().name())
                            && input.streams().equals(Input.LATEST)
                            && !input.as().equalsIgnoreCase(input.dataset())
                            && flow.extracted().contains(input.dataset()))
                    .forEach(input -> review.warn(
                            step.path(),
                            "READS_OWN_STREAM",
                            "%s reads '%s' as the job before left it; for each job's own rows, remove that stream from the query and read job.%2$s"
                                    .formatted(step.label(), input.dataset())));
        }
    }

    private static void checkFollowers(Subscription subscription, DataFlow flow, Review review) {
        for (Query query : review.definitions().all(Query.class)) {
            query.inputs().stream()
                    .filter(input -> input.subscription().equals(subscription.name())
                            && input.jobId().isEmpty())
                    .filter(input -> !flow.datasets().contains(input.dataset()))
                    .forEach(input -> review.warn(
                            "",
                            "STREAM_ENDS",
                            "Query '%s' reads the streams of '%s', and this subscription no longer makes that dataset; change the query's 'inputs'"
                                    .formatted(query.name(), input.dataset())));
        }
    }
}
