package dev.millrace.config.console.definition;

import static dev.millrace.model.json.Fields.invalid;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Needs;
import dev.millrace.api.Page;
import dev.millrace.api.QueryString;
import dev.millrace.api.Role;
import dev.millrace.config.check.FlowCheck;
import dev.millrace.config.console.Redirects;
import dev.millrace.config.console.flow.Diagram;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Key;
import dev.millrace.config.definition.Plans;
import dev.millrace.config.definition.Saved;
import dev.millrace.config.flow.FlowView;
import dev.millrace.config.job.JobLauncher;
import dev.millrace.config.job.Jobs;
import dev.millrace.config.stream.Cursors;
import dev.millrace.config.stream.Streams;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.Mode;
import dev.millrace.model.parameter.InvalidParameter;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.subscription.Subscription;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/")
@Needs(Role.VIEWER)
@Produces(MediaType.TEXT_HTML)
public class SubscriptionPages {
    private static final String PARAMETER = "parameter.";
    private static final int LISTED = 8;

    private final DefinitionStore store;
    private final Jobs jobs;
    private final JobLauncher launcher;
    private final Streams streams;
    private final Cursors cursors;
    private final CurrentCaller caller;

    /** A parameter that a job may be given. */
    public record Asked(String name, boolean secret) {}

    public record Details(
            Subscription subscription,
            Saved saved,
            List<Problem> problems,
            List<Asked> parameters,
            List<Job> jobs,
            List<Cursors.Shown> cursors,
            Page<Streams.Listed> streams) {}

    @CheckedTemplate(basePath = "definitions")
    static class Templates {
        static native TemplateInstance subscription(Details details, Diagram diagram);

        static native TemplateInstance flow(String name, Diagram diagram, boolean unsaved);
    }

    SubscriptionPages(
            DefinitionStore store,
            Jobs jobs,
            JobLauncher launcher,
            Streams streams,
            Cursors cursors,
            CurrentCaller caller) {
        this.store = store;
        this.jobs = jobs;
        this.launcher = launcher;
        this.streams = streams;
        this.cursors = cursors;
        this.caller = caller;
    }

    @GET
    @Path("subscriptions/{name}")
    public TemplateInstance details(String name, @RestQuery @Nullable Long after) {
        DefinitionStore.State state = store.state();
        Subscription subscription = state.definitions().get(Subscription.class, name);
        List<Asked> parameters = Stream.concat(
                        subscription.parameters().stream(),
                        state.definitions().queriesOf(subscription).stream()
                                .flatMap(query -> query.parameters().stream()))
                .map(parameter -> new Asked(parameter.name(), parameter instanceof Parameter.Encrypted))
                .distinct()
                .toList();
        Details details = new Details(
                subscription,
                requireNonNull(state.saved().get(Key.of(subscription))),
                FlowCheck.problemsOf(subscription, state.definitions()),
                parameters,
                jobs.list(new Jobs.Filter(List.of(name), null, null), null, LISTED)
                        .items(),
                caller.get().is(Role.OPERATOR) ? cursors.list(name) : List.of(),
                streams.list(name, after, LISTED));
        return Templates.subscription(details, diagram(state.definitions(), name));
    }

    @GET
    @Path("subscriptions/{name}/flow")
    public TemplateInstance flow(String name, @RestQuery boolean unsaved) {
        return Templates.flow(name, diagram(store.current(), name), unsaved);
    }

    /** A parameter that is left empty keeps its saved value. */
    @POST
    @Path("subscriptions/{name}/jobs")
    @Needs(Role.OPERATOR)
    @Consumes(MediaType.APPLICATION_FORM_URLENCODED)
    public Response start(String name, MultivaluedMap<String, String> form) {
        Map<String, String> parameters = form.keySet().stream()
                .filter(field ->
                        field.startsWith(PARAMETER) && !form.getFirst(field).isEmpty())
                .collect(toMap(field -> field.substring(PARAMETER.length()), form::getFirst));
        Mode mode = QueryString.value("mode", requireNonNullElse(form.getFirst("mode"), "delta"), Mode.class);
        try {
            Job job = launcher.start(name, new JobLauncher.Start(mode, parameters), caller.get(), null);
            return Redirects.to("/jobs/" + job.id());
        } catch (InvalidParameter e) {
            String field = PARAMETER + e.parameter();
            throw form.containsKey(field) ? invalid(field, e.code().name(), e.getMessage()) : e;
        }
    }

    @POST
    @Path("subscriptions/{name}/cursors/{dataset}")
    @Needs(Role.OPERATOR)
    public Response moveCursor(
            String name,
            String dataset,
            @RestForm @DefaultValue("") String value,
            @RestForm boolean reset,
            @RestForm List<String> parameter) {
        if (reset) {
            cursors.reset(name, dataset, Cursors.values(parameter));
        } else {
            cursors.set(name, dataset, value, Cursors.values(parameter));
        }
        return Redirects.to(
                "/subscriptions/" + name,
                reset ? "The next job reads all of " + dataset + "." : "Moved the cursor of " + dataset + ".");
    }

    private static Diagram diagram(Definitions definitions, String name) {
        return Diagram.of(
                FlowView.of(
                        Plans.of(definitions, definitions.get(Subscription.class, name))
                                .plan(),
                        definitions),
                null);
    }
}
