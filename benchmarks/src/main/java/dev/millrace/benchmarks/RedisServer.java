package dev.millrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.stack.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;

/** A Redis on loopback that keeps nothing on disk. */
record RedisServer(Process process, int port) implements AutoCloseable {
    private static final int PAIRS_PER_COMMAND = 10_000;

    static RedisServer start(Path folder) throws IOException {
        int port = Ports.free();
        Process process = new ProcessBuilder(
                        "redis-server", "--bind", "127.0.0.1", "--port", Integer.toString(port), "--save", "")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        if (process.inputReader(UTF_8).lines().noneMatch(line -> line.contains("Ready to accept connections"))) {
            throw new IOException("redis-server did not start");
        }
        return new RedisServer(process, port);
    }

    void fill(long rows, LongFunction<String> key, LongFunction<String> value) {
        try (Jedis redis = new Jedis("127.0.0.1", port)) {
            for (long first = 1; first <= rows; first += PAIRS_PER_COMMAND) {
                redis.mset(LongStream.rangeClosed(first, Math.min(rows, first + PAIRS_PER_COMMAND - 1))
                        .boxed()
                        .flatMap(row -> Stream.of(key.apply(row), value.apply(row)))
                        .toArray(String[]::new));
            }
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
