package dev.millrace.config.console;

import dev.millrace.api.Caller;
import dev.millrace.api.Role;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Named;
import org.jspecify.annotations.Nullable;

/** The request in hand, as the layout and other templates see it under {@code cdi:visit}. */
@Named
@RequestScoped
public class Visit {
    private @Nullable Caller caller;
    private @Nullable String flash;
    private String path = "/";

    void begin(String requested, @Nullable Caller signedIn, @Nullable String message) {
        path = requested;
        caller = signedIn;
        flash = message;
    }

    public @Nullable Caller caller() {
        return caller;
    }

    /** What the previous request has to say, after its redirect. */
    public @Nullable String flash() {
        return flash;
    }

    public String path() {
        return path;
    }

    /** Whether the page belongs to a section of the navigation, such as {@code /jobs}. */
    public boolean within(String section) {
        return path.equals(section) || path.startsWith(section + "/");
    }

    public boolean operator() {
        return is(Role.OPERATOR);
    }

    public boolean editor() {
        return is(Role.EDITOR);
    }

    public boolean admin() {
        return is(Role.ADMIN);
    }

    private boolean is(Role role) {
        return caller != null && caller.is(role);
    }
}
