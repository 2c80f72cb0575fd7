package dev.millrace.cli.stack;

import java.util.List;
import java.util.Locale;

/** The five services, each with the heap that the local stack gives it. */
public enum Service {
    CONFIG("512m"),
    EXTRACT("256m"),
    TRANSFORM("512m"),
    LOOKUP("2g"),
    PUBLISH("256m");

    private final String heap;

    Service(String heap) {
        this.heap = heap;
    }

    String heap() {
        return heap;
    }

    /** config-service has no hot loop that would repay the optimizing compiler, which competes with the jobs for cores. */
    List<String> jvmOptions() {
        return this == CONFIG ? List.of("-XX:TieredStopAtLevel=1") : List.of();
    }

    /** The name of a replica's log and pid file. The first replica has the service's own name. */
    String processName(int replica) {
        return this + "-service" + (replica == 1 ? "" : "-" + replica);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
