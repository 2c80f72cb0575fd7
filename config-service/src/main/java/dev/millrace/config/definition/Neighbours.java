package dev.millrace.config.definition;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.StreamContents;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.Contents;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.state.Basis;
import dev.millrace.sql.state.Choosers;
import dev.millrace.sql.state.RowConditions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What a plan needs to know of the subscriptions whose streams it reads, and of those that follow it.
 *
 * @param way the subscriptions that were passed to get to this one, which comes last
 * @param looksAhead false for a subscription that is only asked what its streams hold
 */
record Neighbours(Definitions definitions, List<String> way, boolean looksAhead) {
    /** Where subscriptions read each other's streams, or one its own, the stream that closes the circle counts as whole. */
    List<StreamContents> streamsBehind(List<Query> queries) {
        return queries.stream()
                .flatMap(query -> query.inputs().stream())
                .filter(input -> !way.contains(input.subscription()))
                .flatMap(input -> definitions
                        .find(Subscription.class, input.subscription())
                        .flatMap(leader -> flowOf(leader, false))
                        .flatMap(flow -> contentsOf(flow, input.dataset()))
                        .stream())
                .distinct()
                .toList();
    }

    List<String> choosersOfFollowers() {
        String name = way.get(way.size() - 1);
        return definitions.all(Subscription.class).stream()
                .filter(other -> looksAhead
                        && !way.contains(other.name())
                        && other.triggers().after().stream()
                                .anyMatch(after -> after.subscription().equals(name)))
                .flatMap(follower -> flowOf(follower, true).stream())
                .flatMap(flow -> new Choosers(flow).amongStreamsOf(name).stream())
                .distinct()
                .toList();
    }

    private Optional<DataFlow> flowOf(Subscription other, boolean ahead) {
        Neighbours theirs = new Neighbours(
                definitions,
                Stream.concat(way.stream(), Stream.of(other.name())).toList(),
                ahead);
        try {
            return Optional.of(
                    DataFlow.of(Plans.of(definitions, other).among(theirs).plan()));
        } catch (Failure reportedByItsOwnJobs) {
            return Optional.empty();
        }
    }

    private boolean follows(String follower, String leader) {
        Set<String> seen = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(follower));
        while (!open.isEmpty()) {
            definitions.find(Subscription.class, open.pop()).stream()
                    .flatMap(each -> each.triggers().after().stream())
                    .map(after -> after.subscription())
                    .filter(seen::add)
                    .forEach(open::add);
        }
        return seen.contains(leader);
    }

    private Optional<StreamContents> contentsOf(DataFlow flow, String dataset) {
        RowConditions conditions = new RowConditions(flow);
        return flow.trace().dataset(dataset).map(lineage -> {
            Contents contents = lineage.contents();
            return new StreamContents(
                    flow.plan().subscription().name(),
                    dataset,
                    contents.holdsChanges(),
                    !contents.origins().isEmpty() && !contents.holdsChanges(),
                    List.copyOf(new TreeSet<>(contents.markers())),
                    !contents.totals().isEmpty(),
                    List.copyOf(new Choosers(flow).of(lineage)),
                    List.copyOf(conditions.columnsOf(lineage)),
                    contents.holdsChanges() && !Basis.all(flow).isEmpty() && conditions.narrows(lineage),
                    follows(way.get(way.size() - 1), flow.plan().subscription().name()));
        });
    }
}
