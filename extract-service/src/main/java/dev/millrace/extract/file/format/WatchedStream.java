package dev.millrace.extract.file.format;

import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * A stream whose trouble is explained where it arises. Further up, an outage of the source, a damaged archive and a full
 * store would all be the same {@link IOException}.
 */
final class WatchedStream extends ProxyInputStream {
    private final Function<IOException, Failure> explanation;
    private final Watcher watcher;
    private long count;

    interface Watcher {
        /** Called after every read; it may throw. */
        void passed(long bytesSoFar, boolean atEnd) throws IOException;
    }

    WatchedStream(InputStream in, Function<IOException, Failure> explanation, Watcher watcher) {
        super(in);
        this.explanation = explanation;
        this.watcher = watcher;
    }

    @Override
    protected void afterRead(int bytes) throws IOException {
        count += Math.max(0, bytes);
        watcher.passed(count, bytes < 0);
    }

    @Override
    protected void handleIOException(IOException e) {
        throw explanation.apply(e);
    }
}
