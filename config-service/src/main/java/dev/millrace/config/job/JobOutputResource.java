package dev.millrace.config.job;

import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import dev.millrace.config.Control;
import dev.millrace.config.file.Downloads;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.PublishedFile;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** What a job has left: its log and its files. */
@Path("/api/v1")
@Tag(name = "Jobs")
@Needs(Role.OPERATOR)
public class JobOutputResource {
    private final Jobs jobs;
    private final LaterMasks masks;
    private final JobLogs logs;
    private final Downloads downloads;
    private final CurrentCaller caller;

    JobOutputResource(Jobs jobs, LaterMasks masks, JobLogs logs, Downloads downloads, CurrentCaller caller) {
        this.jobs = jobs;
        this.masks = masks;
        this.logs = logs;
        this.downloads = downloads;
        this.caller = caller;
    }

    @GET
    @Path("jobs/{id}/log")
    @Produces("text/plain;charset=UTF-8")
    @Operation(summary = "Reads a job's log")
    public String log(String id) {
        return Control.call(() -> logs.text(jobs.get(id).id()));
    }

    @GET
    @Path("jobs/{id}/files/{name}")
    @Operation(summary = "Downloads a file that the job published")
    public Response file(String id, String name) {
        OpenJob job = jobs.get(id);
        masks.requireReadable(job, job.frozenFlow().published(), caller.get());
        List<PublishedFile> files = job.results().files();
        PublishedFile file = files.stream()
                .filter(each -> each.report().name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Failure(
                        CommonError.NOT_FOUND,
                        "The job published no '%s'; its files are %s"
                                .formatted(
                                        name,
                                        files.stream()
                                                .map(each -> each.report().name())
                                                .toList())));
        if (job.row.data.isExpired()) {
            throw new Failure(
                    CommonError.EXPIRED,
                    "The job's copy of the file has expired; raise 'keepStreams' to keep files longer");
        }
        return downloads.of(name, file.prefix(), file.parts());
    }
}
