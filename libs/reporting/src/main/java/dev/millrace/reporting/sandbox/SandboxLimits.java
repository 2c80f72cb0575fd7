package dev.millrace.reporting.sandbox;

import java.time.Duration;

/**
 * What the server lets a sandbox's login use.
 *
 * @param statementTime zero for no limit
 * @param workMemory in bytes, for each sort or hash table; beyond it they spill
 * @param spill in bytes, for each server process
 */
public record SandboxLimits(Duration statementTime, long workMemory, long spill) {
    public static final SandboxLimits DEFAULT = new SandboxLimits(Duration.ZERO, 128L << 20, 50L << 30);
}
