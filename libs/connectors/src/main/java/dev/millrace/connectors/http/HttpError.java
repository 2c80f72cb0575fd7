package dev.millrace.connectors.http;

import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import org.jspecify.annotations.Nullable;

/** The ways in which a call to an HTTP connection fails. */
public enum HttpError implements ErrorCode {
    HTTP_DENIED(Fault.USER),
    HTTP_NOT_FOUND(Fault.USER),
    HTTP_REFUSED(Fault.USER),
    HTTP_REDIRECT(Fault.USER),
    HTTP_INVALID_HEADER(Fault.USER),
    HTTP_UNTRUSTED(Fault.USER),
    /** A 2xx that is not the whole data. */
    HTTP_INCOMPLETE(Fault.USER),
    /** Not retried with back-off, which would send sooner than the server allows. */
    HTTP_THROTTLED(Fault.USER),
    HTTP_UNAVAILABLE(Fault.OUTSIDE);

    private final Fault fault;

    HttpError(Fault fault) {
        this.fault = fault;
    }

    static HttpError ofStatus(int status) {
        return switch (status) {
            case 401, 403, 407 -> HTTP_DENIED;
            case 404, 410 -> HTTP_NOT_FOUND;
            case 408, 425, 429 -> HTTP_UNAVAILABLE;
            case 501, 505 -> HTTP_REFUSED;
            default -> status >= 500 ? HTTP_UNAVAILABLE : HTTP_REFUSED;
        };
    }

    Failure at(HttpConnection connection, String what, @Nullable Throwable cause) {
        return new Failure(this, message(connection, what), cause);
    }

    String message(HttpConnection connection, String what) {
        return "Connection '%s' %s; %s".formatted(connection.name(), what, wayOut());
    }

    private String wayOut() {
        return switch (this) {
            case HTTP_DENIED -> "check the credentials in the headers";
            case HTTP_NOT_FOUND -> "check the path and the connection's url";
            case HTTP_REFUSED -> "check the method, the headers and the format that the server expects";
            case HTTP_REDIRECT -> "set the connection's url to the final address";
            case HTTP_INVALID_HEADER -> "use printable ASCII on one line";
            case HTTP_UNTRUSTED ->
                "check the host name, and that Java's trust store has the server's certificate authority";
            case HTTP_INCOMPLETE ->
                "use a path that answers 200 with all the data, or with a Link header to each next page";
            case HTTP_THROTTLED -> "try again after that, or make fewer requests";
            case HTTP_UNAVAILABLE -> "check that the server is up and can be reached from Millrace";
        };
    }

    @Override
    public Fault fault() {
        return fault;
    }
}
