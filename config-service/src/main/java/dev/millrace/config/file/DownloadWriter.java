package dev.millrace.config.file;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Parallel;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.core.ResteasyReactiveRequestContext;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveResourceInfo;
import org.jboss.resteasy.reactive.server.spi.ServerMessageBodyWriter;
import org.jboss.resteasy.reactive.server.spi.ServerRequestContext;

/** Sends downloads on threads of their own, and only so many at once, so that slow clients take nothing from other calls. */
@Provider
public final class DownloadWriter implements ServerMessageBodyWriter<Attachment> {
    private static final Logger LOG = Logger.getLogger(DownloadWriter.class);
    private static final int MAX_DOWNLOADS = 200;

    /** Leaves most of the reporting database's pool to jobs and to other calls. */
    private static final int MAX_FROM_DATABASE = 12;

    private final Duration stallLimit;
    private final Executor threads = Executors.newCachedThreadPool(Parallel.daemons("download"));
    private final Semaphore downloads = new Semaphore(MAX_DOWNLOADS);
    private final Semaphore fromDatabase = new Semaphore(MAX_FROM_DATABASE, true);

    DownloadWriter(DownloadSettings settings) {
        stallLimit = settings.stallLimit();
    }

    @Override
    public void writeResponse(Attachment download, Type type, ServerRequestContext context) {
        ResteasyReactiveRequestContext call = (ResteasyReactiveRequestContext) context;
        HttpServerRequest request = call.serverRequest().unwrap(HttpServerRequest.class);
        if (!downloads.tryAcquire()) {
            throw busy(MAX_DOWNLOADS + " downloads");
        }
        call.suspend();
        threads.execute(() -> {
            ReplyStream reply = new ReplyStream(request, download.bytes(), stallLimit);
            try {
                write(download, reply);
                reply.finish();
                call.resume();
            } catch (IOException | InterruptedException | RuntimeException | Error e) {
                if (reply.hasBegun()) {
                    LOG.warnf(
                            "The download of %s was cut: %s",
                            request.path(), Failure.of(e).getMessage());
                    reply.cut();
                    call.resume();
                } else {
                    call.resume(e);
                }
            } finally {
                downloads.release();
            }
        });
    }

    /** The wait for the database outlasts the stalled clients that are ahead. */
    private void write(Attachment download, ReplyStream reply) throws IOException, InterruptedException {
        int needed = download.fromDatabase() ? 1 : 0;
        if (needed > 0 && !fromDatabase.tryAcquire(stallLimit.multipliedBy(2).toMillis(), TimeUnit.MILLISECONDS)) {
            throw busy(MAX_FROM_DATABASE + " downloads of tables");
        }
        try {
            download.content().write(reply);
        } finally {
            fromDatabase.release(needed);
        }
    }

    private static Failure busy(String what) {
        return new Failure(
                CommonError.UNAVAILABLE,
                what + " are under way, which is all that one config-service takes; try again shortly");
    }

    @Override
    public boolean isWriteable(Class<?> type, Type genericType, Annotation[] annotations, MediaType mediaType) {
        return type == Attachment.class;
    }

    @Override
    public boolean isWriteable(
            Class<?> type, Type genericType, ResteasyReactiveResourceInfo target, MediaType mediaType) {
        return type == Attachment.class;
    }

    /** Quarkus calls this only behind a writer interceptor, whose stream could not be cut. */
    @Override
    public void writeTo(
            Attachment download,
            Class<?> type,
            Type genericType,
            Annotation[] annotations,
            MediaType mediaType,
            MultivaluedMap<String, Object> headers,
            OutputStream out) {
        throw new IllegalStateException("A download can't pass through a writer interceptor");
    }
}
