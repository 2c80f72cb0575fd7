package dev.millrace.config.file;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Durations;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http2.Http2Error;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.net.impl.ConnectionBase;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A reply's body, written no faster than the client reads: a block is sent only once the socket has taken the one before.
 * The last block is held back until {@link #finish}, so a body that fails at its very end, as a checksum does, never looks whole.
 */
final class ReplyStream extends OutputStream {
    private static final int BLOCK_BYTES = 128 * 1024;

    private final HttpServerRequest request;
    private final HttpServerResponse response;
    private final @Nullable Long promised;
    private final Duration stallLimit;
    private final byte[] block = new byte[BLOCK_BYTES];
    private int filled;
    private long written;
    private Future<Void> sending = Future.succeededFuture();

    /** @param promised the body's length, if known */
    ReplyStream(HttpServerRequest request, @Nullable Long promised, Duration stallLimit) {
        this.request = request;
        this.promised = promised;
        this.stallLimit = stallLimit;
        response = request.response();
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        written += length;
        if (promised != null && written > promised) {
            throw changed();
        }
        for (int done = 0; done < length; ) {
            if (filled == block.length) {
                sending = response.write(nextBlock());
            }
            int count = Math.min(length - done, block.length - filled);
            System.arraycopy(bytes, offset + done, block, filled, count);
            filled += count;
            done += count;
        }
    }

    /** Ends the reply as a whole one. */
    void finish() throws IOException {
        if (promised != null && written != promised) {
            throw changed();
        }
        sending = response.end(nextBlock());
        awaitSent();
    }

    /** Whether it is too late for another status. */
    boolean hasBegun() {
        return response.headWritten();
    }

    /**
     * Breaks off a reply that has begun. An orderly close would wait for a stalled client, and is what ends a whole body in
     * HTTP/1.0, so the connection is reset.
     */
    void cut() {
        if (request.version() == HttpVersion.HTTP_2) {
            response.reset(Http2Error.INTERNAL_ERROR.code());
            return;
        }
        ChannelHandlerContext socket = ((ConnectionBase) request.connection()).channelHandlerContext();
        socket.executor().execute(() -> {
            if (socket.channel().isOpen()) {
                socket.channel().config().setOption(ChannelOption.SO_LINGER, 0);
                var unused = socket.close();
            }
        });
    }

    private Buffer nextBlock() throws IOException {
        awaitSent();
        if (!hasBegun()) {
            if (promised == null) {
                response.setChunked(true);
            } else {
                response.putHeader(HttpHeaders.CONTENT_LENGTH, promised.toString());
            }
        }
        Buffer next = Buffer.buffer(filled).appendBytes(block, 0, filled);
        filled = 0;
        return next;
    }

    private void awaitSent() throws IOException {
        try {
            sending.toCompletionStage().toCompletableFuture().get(stallLimit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new IOException("the client has gone", e);
        } catch (TimeoutException e) {
            throw new IOException("the client has taken nothing for " + Durations.format(stallLimit), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private static Failure changed() {
        return new Failure(CommonError.CONFLICT, "The file changed while it was read; download it again");
    }
}
