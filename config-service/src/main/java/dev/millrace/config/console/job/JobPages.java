package dev.millrace.config.console.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Needs;
import dev.millrace.api.Page;
import dev.millrace.api.Role;
import dev.millrace.config.console.Redirects;
import dev.millrace.config.console.flow.Diagram;
import dev.millrace.config.console.list.ListAddress;
import dev.millrace.config.console.list.Listing;
import dev.millrace.config.console.list.Lists;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.file.Downloads;
import dev.millrace.config.flow.FlowView;
import dev.millrace.config.job.JobCommandResource;
import dev.millrace.config.job.JobOutputResource;
import dev.millrace.config.job.JobViews;
import dev.millrace.config.job.Jobs;
import dev.millrace.config.job.OpenJob;
import dev.millrace.config.stream.StreamResource;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Retries;
import dev.millrace.model.json.Fields;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.subscription.Subscription;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Path("/")
@Needs(Role.VIEWER)
@Produces(MediaType.TEXT_HTML)
public class JobPages {
    private static final int SHOWN_LOG_CHARS = 60_000;

    private final JobCommandResource commands;
    private final JobOutputResource outputs;
    private final StreamResource streams;
    private final Jobs jobs;
    private final JobViews views;
    private final DefinitionStore definitions;
    private final Lists lists;
    private final CurrentCaller caller;
    private final Clock clock;

    @CheckedTemplate(basePath = "jobs")
    static class Templates {
        static native TemplateInstance list(Listing<Job> listing);

        static native TemplateInstance details(
                Job job, List<Timeline> timeline, @Nullable Diagram diagram, @Nullable String log, boolean retryable);
    }

    JobPages(
            JobCommandResource commands,
            JobOutputResource outputs,
            StreamResource streams,
            Jobs jobs,
            JobViews views,
            DefinitionStore definitions,
            Lists lists,
            CurrentCaller caller,
            Clock clock) {
        this.commands = commands;
        this.outputs = outputs;
        this.streams = streams;
        this.jobs = jobs;
        this.views = views;
        this.definitions = definitions;
        this.lists = lists;
        this.caller = caller;
        this.clock = clock;
    }

    @GET
    @Path("jobs")
    public TemplateInstance list(UriInfo request) {
        ListAddress address = ListAddress.of(request);
        JobState state = Arrays.stream(JobState.values())
                .filter(each -> Fields.spelling(each).equals(address.get("state")))
                .findFirst()
                .orElse(null);
        Page<Job> page = jobs.list(
                new Jobs.Filter(subscriptionsFound(address.get("search")), address.get("query"), state),
                address.number("after").orElse(null),
                Lists.PAGE_SIZE);
        List<Listing.Choice> filters = List.of(
                new Listing.Choice(
                        "state",
                        "State",
                        Arrays.stream(JobState.values()).map(Fields::spelling).toList(),
                        address.get("state")),
                new Listing.Choice(
                        "query",
                        "Query",
                        definitions.current().all(Query.class).stream()
                                .map(Query::name)
                                .toList(),
                        address.get("query")));
        return Templates.list(lists.of(address, page, filters));
    }

    @GET
    @Path("jobs/{id}")
    public TemplateInstance details(String id) {
        OpenJob open = jobs.get(id);
        boolean seesTexts = caller.get().is(Role.OPERATOR);
        Job job = views.of(open, caller.get());
        return Templates.details(
                job,
                Timeline.of(job, clock.instant()),
                diagram(open.frozenPlan(), job),
                seesTexts ? tail(outputs.log(id)) : null,
                Retries.mayHelp(job));
    }

    @GET
    @Path("jobs/{id}/log")
    @Needs(Role.OPERATOR)
    public Response log(String id) {
        byte[] log = outputs.log(id).getBytes(UTF_8);
        return Downloads.attachment(id + ".log", out -> out.write(log)).build();
    }

    @GET
    @Path("jobs/{id}/files/{name}")
    @Needs(Role.OPERATOR)
    public Response file(String id, String name) {
        return outputs.file(id, name);
    }

    @GET
    @Path("jobs/{id}/datasets/{name}")
    @Needs(Role.OPERATOR)
    public Response stream(String id, String name) {
        return streams.rows(id, name);
    }

    @POST
    @Path("jobs/{id}/cancel")
    @Needs(Role.OPERATOR)
    public Response cancel(String id) {
        return Redirects.to("/jobs/" + commands.cancel(id).id());
    }

    @POST
    @Path("jobs/{id}/retry")
    @Needs(Role.OPERATOR)
    public Response retry(String id) {
        return Redirects.to("/jobs/" + commands.retry(id).id());
    }

    /** A name in double quotes is that subscription alone. A deleted one is found by its whole name. */
    private List<String> subscriptionsFound(@Nullable String search) {
        if (search == null) {
            return List.of();
        }
        if (search.matches("\".+\"")) {
            return List.of(search.substring(1, search.length() - 1));
        }
        return Stream.concat(
                        Stream.of(search),
                        definitions.current().all(Subscription.class).stream()
                                .filter(each -> Lists.isFound(search, Stream.of(each.name(), each.title())))
                                .map(Subscription::name))
                .distinct()
                .toList();
    }

    private static @Nullable Diagram diagram(Plan plan, Job job) {
        try {
            return plan.purpose() == Purpose.RUN ? Diagram.of(FlowView.of(plan, Definitions.BUILT_IN), job) : null;
        } catch (Failure planCannotRun) {
            // The job's own error tells why.
            return null;
        }
    }

    private static String tail(String log) {
        return log.length() <= SHOWN_LOG_CHARS
                ? log
                : "… download the log for its earlier lines" + log.substring(log.length() - SHOWN_LOG_CHARS);
    }
}
