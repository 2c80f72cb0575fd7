package dev.millrace.reporting.connection;

import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketException;
import java.util.concurrent.atomic.AtomicLong;
import jdk.net.ExtendedSocketOptions;

/** A socket that tells whether a thread is waiting on it. The system also probes its peer after half a minute of quiet. */
public class WatchedSocket extends Socket {
    /** A large write shows progress piece by piece. */
    private static final int PIECE_BYTES = 64 * 1024;

    private final AtomicLong begun = new AtomicLong();
    private final AtomicLong finished = new AtomicLong();
    private volatile boolean cut;

    private interface Transfer {
        int run() throws IOException;
    }

    protected WatchedSocket() throws IOException {
        setKeepAlive(true);
        setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 30);
        setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, 10);
        setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, 6);
    }

    /** The number of the read or write that is under way, or 0. */
    long transfer() {
        long number = begun.get();
        return number > finished.get() ? number : 0;
    }

    void cut() throws IOException {
        cut = true;
        close();
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return new FilterInputStream(super.getInputStream()) {
            @Override
            public int read() throws IOException {
                return counted(in::read);
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return counted(() -> in.read(bytes, offset, length));
            }
        };
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        return new FilterOutputStream(super.getOutputStream()) {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int done = 0; done < length; ) {
                    int start = offset + done;
                    int piece = Math.min(PIECE_BYTES, length - done);
                    done += counted(() -> {
                        out.write(bytes, start, piece);
                        return piece;
                    });
                }
            }
        };
    }

    private int counted(Transfer transfer) throws IOException {
        begun.incrementAndGet();
        try {
            return transfer.run();
        } catch (SocketException e) {
            throw cut ? new SocketException("The connection went silent") : e;
        } finally {
            finished.incrementAndGet();
        }
    }
}
