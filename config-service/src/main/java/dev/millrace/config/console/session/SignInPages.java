package dev.millrace.config.console.session;

import dev.millrace.config.console.Anonymous;
import dev.millrace.config.console.Cookies;
import dev.millrace.config.console.Redirects;
import dev.millrace.config.signon.SingleSignOn;
import dev.millrace.model.failure.Failure;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/")
@Anonymous
@Produces(MediaType.TEXT_HTML)
public class SignInPages {

    private final Sessions sessions;
    private final SingleSignOn provider;

    @CheckedTemplate(basePath = "session")
    static class Templates {
        static native TemplateInstance signIn(String next, @Nullable String refusal, boolean singleSignOn);
    }

    SignInPages(Sessions sessions, SingleSignOn provider) {
        this.provider = provider;
        this.sessions = sessions;
    }

    @GET
    @Path("sign-in")
    public TemplateInstance form(@RestQuery @Nullable String next) {
        return Templates.signIn(Redirects.local(next), null, provider.isOn());
    }

    @POST
    @Path("sign-in")
    @Consumes(MediaType.APPLICATION_FORM_URLENCODED)
    public Response withToken(
            @RestForm @DefaultValue("") String token, @RestForm @Nullable String next, HttpHeaders headers) {
        return sessions.openWithToken(token.strip())
                .map(secret -> enter(secret, next, headers))
                .orElseGet(
                        () -> refuse(next, "That token is unknown or was revoked. Check that you pasted all of it."));
    }

    @GET
    @Path("sign-in/link/{code}")
    public Response withLink(String code, HttpHeaders headers) {
        return sessions.openWithLink(code)
                .map(secret -> enter(secret, null, headers))
                .orElseGet(() -> refuse(null, "That link has been used or has expired. Sign in with a token."));
    }

    @GET
    @Path(SingleSignOn.PATH)
    public Response toProvider(@RestQuery @Nullable String next) {
        try {
            return Redirects.toward(provider.begin())
                    .cookie(Cookies.SIGN_ON.set(Redirects.local(next), SingleSignOn.TIME_TO_SIGN_IN, false))
                    .build();
        } catch (Failure refused) {
            return refuse(next, refused.getMessage());
        }
    }

    @GET
    @Path(SingleSignOn.RETURN_PATH)
    public Response fromProvider(HttpHeaders headers) {
        String next = Cookies.SIGN_ON.in(headers.getCookies()).orElse(null);
        try {
            return enter(sessions.openFor(provider.finish()), next, headers);
        } catch (Failure refused) {
            return refuse(next, refused.getMessage());
        }
    }

    @POST
    @Path("sign-out")
    public Response signOut(HttpHeaders headers) {
        Cookies.SESSION.in(headers.getCookies()).ifPresent(sessions::close);
        return Redirects.toward("/sign-in").cookie(Cookies.SESSION.removed()).build();
    }

    private static Response enter(String secret, @Nullable String next, HttpHeaders headers) {
        boolean https = String.valueOf(headers.getHeaderString("Origin")).startsWith("https:")
                || "https".equals(headers.getHeaderString("X-Forwarded-Proto"));
        return Redirects.toward(Redirects.local(next))
                .cookie(Cookies.SESSION.set(secret, Sessions.LIFE, https))
                .build();
    }

    private Response refuse(@Nullable String next, String why) {
        return Response.status(Response.Status.FORBIDDEN)
                .entity(Templates.signIn(Redirects.local(next), why, provider.isOn()))
                .build();
    }
}
