package dev.millrace.api;

import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.HttpHeaders;
import java.lang.reflect.Method;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Checks the token and its role before any resource method runs. */
public final class Authentication {
    /** A request property. An earlier filter sets it on a request whose caller it has checked in another way. */
    public static final String CHECKED = "millrace.caller-checked";

    private final Callers callers;
    private final CurrentCaller current;

    Authentication(Callers callers, CurrentCaller current) {
        this.callers = callers;
        this.current = current;
    }

    @ServerRequestFilter
    public void authenticate(ContainerRequestContext request, HttpHeaders headers, ResourceInfo resource) {
        if (request.getProperty(CHECKED) != null) {
            return;
        }
        Caller caller = callers.authenticate(headers.getHeaderString(HttpHeaders.AUTHORIZATION));
        caller.require(neededFor(resource.getResourceMethod()), "This call");
        current.set(caller);
    }

    public static Role neededFor(Method method) {
        Needs needs = method.isAnnotationPresent(Needs.class)
                ? method.getAnnotation(Needs.class)
                : method.getDeclaringClass().getAnnotation(Needs.class);
        return needs == null ? Role.ADMIN : needs.value();
    }
}
