package dev.millrace.cli.stack;

import dev.millrace.cli.CliError;
import dev.millrace.model.failure.Failure;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a user may choose about a local stack.
 *
 * @param port the API's port
 * @param kafka the address of a broker to use in place of the stack's own
 * @param environment the variables that the stack was started with
 */
public record StackOptions(
        DataFolder data,
        int port,
        Map<Service, Integer> replicas,
        Map<Service, String> heaps,
        @Nullable String kafka,
        Map<String, String> environment) {
    private static final int MOST_REPLICAS = 16;

    public StackOptions {
        require(port >= 1 && port <= 65_535, "--port is %d; give a port from 1 to 65535".formatted(port));
        replicas.forEach((service, count) -> require(
                count >= 1 && count <= MOST_REPLICAS,
                "--replicas asks for %d of %s; give 1 to %d".formatted(count, service, MOST_REPLICAS)));
        heaps.forEach((service, size) -> require(
                size.matches("(?i)[1-9][0-9]*[mg]"),
                "--heap gives %s '%s'; write a size such as 512m or 2g".formatted(service, size)));
    }

    /** One replica of each service, on any free port. */
    public static StackOptions in(DataFolder data) {
        return new StackOptions(data, Ports.free(), Map.of(), Map.of(), null, System.getenv());
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw new Failure(CliError.BAD_ARGUMENT, message);
        }
    }
}
