package dev.millrace.config.console.list;

import static dev.millrace.model.json.Fields.invalid;

import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import dev.millrace.config.console.Redirects;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.RestForm;
import org.jspecify.annotations.Nullable;

@Path("/")
@Needs(Role.VIEWER)
@Produces(MediaType.TEXT_HTML)
public class PreferencePages {
    private static final int MAX_CHARS = 500;

    private final Preferences preferences;

    @CheckedTemplate(basePath = "frame")
    static class Templates {
        static native TemplateInstance star(String list, String name, boolean favourite);
    }

    PreferencePages(Preferences preferences) {
        this.preferences = preferences;
    }

    @POST
    @Path("favourites")
    public TemplateInstance favourite(@RestForm String list, @RestForm String name, @RestForm boolean favourite) {
        preferences.setFavourite(path(list), text(name, "name"), favourite);
        return Templates.star(list, name, favourite);
    }

    @POST
    @Path("views")
    public Response saveView(@RestForm String list, @RestForm String name, @RestForm String query) {
        preferences.saveView(path(list), text(name, "name"), text(query, "filter"));
        return Redirects.to(Redirects.local(list + "?" + query), "Saved the view. Share it by this page's address.");
    }

    @POST
    @Path("views/delete")
    public Response deleteView(@RestForm String list, @RestForm String name) {
        preferences.deleteView(path(list), text(name, "name"));
        return Redirects.to(path(list), "Deleted the view.");
    }

    private static String path(@Nullable String list) {
        return Redirects.local(text(list, "list"));
    }

    private static String text(@Nullable String given, String field) {
        if (given == null || given.isBlank() || given.length() > MAX_CHARS) {
            throw invalid("", "INVALID_VALUE", "The %s must have from 1 to %s characters".formatted(field, MAX_CHARS));
        }
        return given.strip();
    }
}
