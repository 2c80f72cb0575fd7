package dev.millrace.config.console;

import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The replies to a form that was accepted. They work for plain forms and for htmx alike. */
public final class Redirects {
    private static final int MAX_MESSAGE_CHARS = 700;

    private Redirects() {}

    /** The location stays relative, so it is right behind any proxy. */
    public static Response.ResponseBuilder toward(String path) {
        return Response.status(Response.Status.SEE_OTHER).header(HttpHeaders.LOCATION, path);
    }

    public static Response to(String path) {
        return toward(path).build();
    }

    /** The next page shows the message once. */
    public static Response to(String path, String message) {
        String shown = message.length() > MAX_MESSAGE_CHARS ? message.substring(0, MAX_MESSAGE_CHARS) + "…" : message;
        return toward(path)
                .cookie(Cookies.FLASH.set(shown, Duration.ofMinutes(1), false))
                .build();
    }

    /** A path that came from the browser, if it stays within the console; else the overview. */
    public static String local(@Nullable String path) {
        return path != null && path.matches("/(?!/)[\\w\\-.~%/?&=+:*,]*") ? path : "/";
    }
}
