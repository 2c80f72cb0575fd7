package dev.millrace.config.job;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Shares out the workers' slots. Interactive work has slots of its own on every worker. Among either kind, a stage's last
 * free slot is kept from a connection that has one already, so one slow system never holds them all.
 */
final class Slots {
    record Offer(String worker, String stage, Long stamp, Integer slots, Integer interactiveSlots) {}

    /** The current stage of a running job. The names are separated by spaces. */
    record Claim(
            String jobId,
            String stage,
            Boolean interactive,
            String connectionNames,
            @Nullable String worker) {
        boolean waits() {
            return worker == null;
        }

        List<String> connections() {
            return Admission.Claim.names(connectionNames);
        }
    }

    /** The slots of one kind, on all the workers of one stage. */
    private final class Pool {
        final Map<Offer, Integer> free = new LinkedHashMap<>();
        final Map<String, Integer> held = new HashMap<>();
        final List<Claim> waiting = new ArrayList<>();

        Pool(Claim first) {
            offers.stream()
                    .filter(offer -> offer.stage().equals(first.stage()))
                    .forEach(offer -> free.put(offer, first.interactive() ? offer.interactiveSlots() : offer.slots()));
        }

        void take(Claim claim, @Nullable String worker) {
            free.replaceAll((offer, count) -> offer.worker().equals(worker) ? Math.max(0, count - 1) : count);
            for (String connection : claim.connections()) {
                held.merge(connection, 1, Integer::sum);
                users.merge(connection, claim.interactive() ? 0 : 1, Integer::sum);
            }
        }

        /** The oldest of those whose connections hold the fewest slots. */
        Optional<Claim> next() {
            int room = free.values().stream().mapToInt(Integer::intValue).sum();
            return waiting.stream()
                    .filter(claim -> room > (most(held, claim) == 0 ? 0 : 1))
                    .filter(claim -> claim.interactive() || most(users, claim) < perConnection)
                    .min(Comparator.comparingInt(claim -> most(held, claim)));
        }
    }

    private final List<Offer> offers;
    private final int perConnection;
    private final Map<List<Object>, Pool> pools = new LinkedHashMap<>();

    /** How many stages of subscriptions' jobs use each connection. */
    private final Map<String, Integer> users = new HashMap<>();

    /** @param claims oldest first */
    Slots(List<Offer> offers, List<Claim> claims, int perConnection) {
        this.offers = offers;
        this.perConnection = perConnection;
        for (Claim claim : claims) {
            Pool pool = pools.computeIfAbsent(List.of(claim.stage(), claim.interactive()), key -> new Pool(claim));
            if (claim.waits()) {
                pool.waiting.add(claim);
            } else {
                pool.take(claim, claim.worker());
            }
        }
    }

    /** Gives, by job, the worker of each stage that can start now: the one with the most free slots. */
    Map<String, Offer> assign() {
        Map<String, Offer> assigned = new LinkedHashMap<>();
        for (Pool pool : pools.values()) {
            for (Optional<Claim> next = pool.next(); next.isPresent(); next = pool.next()) {
                Offer emptiest = Collections.max(pool.free.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
                pool.waiting.remove(next.get());
                pool.take(next.get(), emptiest.worker());
                assigned.put(next.get().jobId(), emptiest);
            }
        }
        return assigned;
    }

    private static int most(Map<String, Integer> counts, Claim claim) {
        return claim.connections().stream()
                .mapToInt(connection -> counts.getOrDefault(connection, 0))
                .max()
                .orElse(0);
    }
}
