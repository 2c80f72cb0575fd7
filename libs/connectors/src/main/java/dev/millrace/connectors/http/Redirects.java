package dev.millrace.connectors.http;

import dev.millrace.model.connection.HostPatterns;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.failure.Failure;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.Response;

/** Which redirects a connection follows, and with what. */
record Redirects(HttpConnection connection, HttpScope scope) {
    private static final int MOST = 5;
    private static final int SEE_OTHER = 303;
    private static final List<String> HARMLESS_HEADERS = List.of("User-Agent", "Accept");
    private static final Pattern SIGN_IN =
            Pattern.compile("(?i)(log|sign)[-_]?(in|on)(\\.\\w+)?|sso|saml2?|oauth2?|auth|adfs|openid-connect");
    private static final Pattern RETURNS =
            Pattern.compile("(?i)client_id|redirect_?ur[il]|SAMLRequest|next|return_?(to|url)");

    /**
     * @param own the last answer from below the connection's URL, which is the one that may name a next page
     * @param last the answer that is not followed
     */
    record Trail(Response own, Response last) {
        boolean hasLeft() {
            return !own.equals(last);
        }
    }

    /** A 303 says that the data was taken, and where to look for the result. */
    static boolean isReceipt(Response response) {
        return response.code() == SEE_OTHER && response.request().body() != null;
    }

    Trail follow(Request first, Function<Request, Response> call) {
        Response response = call.apply(first);
        Trail trail = new Trail(response, response);
        for (int redirects = 0; response.isRedirect(); redirects++) {
            HttpUrl target = response.request().url().resolve(response.header("Location", ""));
            if (isReceipt(response)
                    && (target == null || isResult(target, response.request().url()))) {
                break;
            }
            response.close();
            if (redirects == MOST) {
                throw refusal("redirects more than %s times".formatted(MOST));
            }
            if (target == null || response.header("Location") == null) {
                throw refusal("redirects to no address");
            }
            boolean inside = scope.contains(target) && !trail.hasLeft();
            response = call.apply(inside ? repeated(response, target) : bare(response, target));
            trail = new Trail(inside ? response : trail.own(), response);
        }
        return trail;
    }

    /** A server that wants a login may also answer 303, and has then taken nothing. So in doubt, the data counts as not taken. */
    private boolean isResult(HttpUrl target, HttpUrl asked) {
        boolean signIn = target.pathSegments().stream()
                        .anyMatch(segment -> SIGN_IN.matcher(segment).matches()
                                && !asked.pathSegments().contains(segment))
                || target.queryParameterNames().stream()
                        .anyMatch(name -> RETURNS.matcher(name).matches() && asked.queryParameter(name) == null);
        return !signIn && (scope.contains(target) || HostPatterns.match(connection.redirectHosts(), target.host()));
    }

    private Request repeated(Response redirect, HttpUrl target) {
        refuseIfDropping(redirect);
        return redirect.request().newBuilder().url(target).build();
    }

    /** Any header may be a credential. They stay behind for good, also if the other host leads back. */
    private Request bare(Response redirect, HttpUrl target) {
        Request request = redirect.request();
        refuseIfDropping(redirect);
        String outside = "redirects outside its url, to " + target.redact();
        if (request.body() != null) {
            throw refusal(outside);
        }
        if (!scope.contains(target) && !HostPatterns.match(connection.redirectHosts(), target.host())) {
            throw refusal(outside
                    + " (add %s to its 'redirectHosts' to follow that with no credentials)".formatted(target.host()));
        }
        if (request.isHttps() && !target.isHttps()) {
            throw refusal(outside + ", which is not encrypted");
        }
        Request.Builder bare = new Request.Builder().url(target);
        HARMLESS_HEADERS.forEach(name -> request.headers(name).forEach(value -> bare.addHeader(name, value)));
        return bare.build();
    }

    private void refuseIfDropping(Response redirect) {
        Request request = redirect.request();
        if (isReceipt(redirect)) {
            throw HttpError.HTTP_DENIED.at(
                    connection,
                    "answered %s with a redirect that may lead to a sign-in page (if it leads to a receipt, add its host to 'redirectHosts')"
                            .formatted(request.method()),
                    null);
        }
        if (request.body() != null && redirect.code() < 307) {
            throw refusal(
                    "answered %s with %s, which asks to drop the data".formatted(request.method(), redirect.code()));
        }
    }

    private Failure refusal(String what) {
        return HttpError.HTTP_REDIRECT.at(connection, what, null);
    }
}
