package dev.millrace.api;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.failure.StillUsed;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.jspecify.annotations.Nullable;

/** Turns every exception into an RFC 9457 problem. */
public final class Problems {
    private static final Logger LOG = Logger.getLogger(Problems.class);
    private static final Map<ErrorCode, Integer> STATUSES = Map.of(
            CommonError.UNAUTHENTICATED, 401,
            CommonError.FORBIDDEN, 403,
            CommonError.NOT_FOUND, 404,
            CommonError.CONFLICT, 409,
            CommonError.EXPIRED, 410,
            CommonError.STALE_REVISION, 412,
            CommonError.TOO_LARGE, 413);

    public record Body(
            String title,
            int status,
            String code,
            String detail,
            @Nullable List<Problem> errors,
            @Nullable List<String> usedBy) {}

    @ServerExceptionMapper
    public Response toResponse(Throwable thrown) {
        Body body =
                thrown instanceof WebApplicationException refused ? describe(refused) : describe(Failure.of(thrown));
        if (body.status() == 500) {
            LOG.error("A request failed", thrown);
        }
        return Response.status(body.status())
                .type("application/problem+json")
                .header(HttpHeaders.WWW_AUTHENTICATE, body.status() == 401 ? "Bearer" : null)
                .entity(body)
                .build();
    }

    public static Body describe(Failure failure) {
        int status = STATUSES.getOrDefault(
                failure.code(),
                switch (failure.code().fault()) {
                    case USER -> 422;
                    case OUTSIDE -> 503;
                    case INTERNAL -> 500;
                });
        return new Body(
                status == 422
                        ? "Unprocessable Content"
                        : Response.Status.fromStatusCode(status).getReasonPhrase(),
                status,
                failure.code().name(),
                failure.getMessage(),
                failure instanceof InvalidDefinition invalid ? invalid.problems() : null,
                failure instanceof StillUsed used ? used.usedBy() : null);
    }

    private static Body describe(WebApplicationException refused) {
        Response.StatusType status = refused.getResponse().getStatusInfo();
        String detail = refused.getCause() == null
                ? "There is no such call; /q/openapi lists the paths, methods and media types"
                : "A parameter has the wrong form: " + refused.getCause().getMessage();
        return new Body(
                status.getReasonPhrase(),
                status.getStatusCode(),
                status.getStatusCode() == 404 ? "NOT_FOUND" : "INVALID_REQUEST",
                detail,
                null,
                null);
    }
}
