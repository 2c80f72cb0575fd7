package dev.millrace.config.check;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Key;
import dev.millrace.config.definition.Review;
import dev.millrace.config.definition.Unmasking;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.query.Query;
import dev.millrace.model.subscription.Subscription;
import jakarta.inject.Singleton;
import java.util.List;

/** Keeps to admins whatever can bring opted-out records out in clear. */
@Singleton
final class UnmaskingCheck implements DefinitionCheck {
    @Override
    public void check(Definition saved, Review review) {
        Unmasking.behind(saved, review.definitions()).ifPresent(source -> {
            review.requireAdmin("Saving, changing or using %s, which unmasks opted-out records,".formatted(source));
            if (saved instanceof Subscription) {
                warnOfReaders(saved, review);
            }
        });
    }

    /** An editor may have saved them while the streams were masked. */
    private static void warnOfReaders(Definition subscription, Review review) {
        List<String> readers = review.definitions().usersOf(Key.of(subscription)).stream()
                .filter(user -> user instanceof Query query && !query.unmasked())
                .map(Definition::name)
                .toList();
        if (!readers.isEmpty()) {
            review.warn(
                    "",
                    "UNMASKS_STREAMS",
                    "The queries %s read its streams, so they get opted-out records in clear; see where they send them, and set 'unmasked: true' on each that may"
                            .formatted(readers));
        }
    }
}
