package dev.millrace.extract.table;

import dev.millrace.extract.database.Session;
import dev.millrace.model.failure.Failure;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Work for any one session of the snapshot.
 *
 * @param bytes about how much it reads
 */
record Read(String dataset, long bytes, Consumer<Session> work) {

    void run(Session session) {
        naming(dataset, () -> {
            work.accept(session);
            return this;
        });
    }

    /** Makes a failure say which extract it is about. */
    static <T> T naming(String extract, Supplier<T> work) {
        try {
            return work.get();
        } catch (Failure failure) {
            throw new Failure(
                    failure.code(), "Extract '%s': %s".formatted(extract, failure.getMessage()), failure.getCause());
        }
    }
}
