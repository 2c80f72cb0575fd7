package dev.millrace.config.console;

import dev.millrace.api.Authentication;
import dev.millrace.api.Caller;
import dev.millrace.api.CurrentCaller;
import dev.millrace.config.console.session.Sessions;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ResourceInfo;
import java.util.Optional;
import java.util.Set;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Admits requests to the resources of this package and those below it: by their origin, their session and its role. */
public final class Gate {
    private static final int MAX_ANONYMOUS_BYTES = 8192;

    private final Sessions sessions;
    private final CurrentCaller current;
    private final Visit visit;

    Gate(Sessions sessions, CurrentCaller current, Visit visit) {
        this.sessions = sessions;
        this.current = current;
        this.visit = visit;
    }

    @ServerRequestFilter(priority = Priorities.AUTHENTICATION)
    public void admit(ContainerRequestContext request, ResourceInfo resource) {
        if (!resource.getResourceClass().getPackageName().startsWith(Gate.class.getPackageName())) {
            return;
        }
        boolean changes = !Set.of("GET", "HEAD").contains(request.getMethod());
        if (changes && !isFromOwnPage(request)) {
            throw new Failure(
                    CommonError.FORBIDDEN,
                    "The form was not sent from a page of this console; open the page here and send it again");
        }
        Optional<Caller> caller = Cookies.SESSION.in(request.getCookies()).flatMap(sessions::caller);
        visit.begin(
                request.getUriInfo().getPath(),
                caller.orElse(null),
                Cookies.FLASH.in(request.getCookies()).orElse(null));
        if (!resource.getResourceClass().isAnnotationPresent(Anonymous.class)) {
            current.set(caller.orElseThrow(() -> new Failure(CommonError.UNAUTHENTICATED, "Sign in first")));
            current.get().require(Authentication.neededFor(resource.getResourceMethod()), "This page");
        } else if (changes && (request.getLength() < 0 || request.getLength() > MAX_ANONYMOUS_BYTES)) {
            throw new Failure(CommonError.TOO_LARGE, "The form is too large; paste only the token");
        }
        request.setProperty(Authentication.CHECKED, true);
    }

    /**
     * The defence against cross-site request forgery. No page can set these headers, so forms need no token.
     * Browsers leave out the first on plain HTTP to another machine.
     */
    private static boolean isFromOwnPage(ContainerRequestContext request) {
        String site = request.getHeaderString("Sec-Fetch-Site");
        if (site != null) {
            return site.equals("same-origin");
        }
        String origin = request.getHeaderString("Origin");
        return origin != null
                && origin.replaceFirst("^https?://", "")
                        .equals(request.getUriInfo().getBaseUri().getRawAuthority());
    }
}
