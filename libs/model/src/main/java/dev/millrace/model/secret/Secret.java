package dev.millrace.model.secret;

import dev.millrace.model.failure.Failure;
import java.util.Optional;
import java.util.UUID;

/**
 * Text that must not reach a reply, a log or an event. It is encrypted wherever it is stored or sent. One that no key
 * opens is <em>unreadable</em>: it can be copied and stored again like any other, and fails only when it is revealed.
 * So a record's constructor must not reveal it.
 *
 * @param held what {@code new Secret} takes to give this secret again, whether it is readable or not
 */
public record Secret(String held) {
    /** Known only to this process, so that nobody can pass off a text as sealed and have it opened. */
    private static final String UNREADABLE = UUID.randomUUID() + " ";

    /**
     * @param sealed its text as it is stored
     * @param place where it is, as in {@code 'password' of 'shop'}
     */
    public record Unreadable(String sealed, String place) {
        public Secret secret() {
            return new Secret(UNREADABLE + sealed + " " + place);
        }

        public String explain() {
            return "No key in MILLRACE_KEYS opens the secret %s; put the key that sealed it back in the list, or save the secret again and start a new job"
                    .formatted(place);
        }
    }

    public String reveal() {
        unreadable().ifPresent(lost -> {
            throw new Failure(SecretError.SECRET_UNREADABLE, lost.explain());
        });
        return held;
    }

    public boolean isReadable() {
        return !held.startsWith(UNREADABLE);
    }

    public Optional<Unreadable> unreadable() {
        if (isReadable()) {
            return Optional.empty();
        }
        String[] parts = held.split(" ", 3);
        return Optional.of(new Unreadable(parts[1], parts[2]));
    }

    @Override
    public String toString() {
        return "***";
    }
}
