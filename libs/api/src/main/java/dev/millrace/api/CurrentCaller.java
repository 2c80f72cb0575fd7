package dev.millrace.api;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.RequestScoped;
import org.jspecify.annotations.Nullable;

/** The caller of the request in hand. */
@RequestScoped
public class CurrentCaller {
    private @Nullable Caller caller;

    public Caller get() {
        return requireNonNull(caller);
    }

    public void set(Caller authenticated) {
        caller = authenticated;
    }
}
