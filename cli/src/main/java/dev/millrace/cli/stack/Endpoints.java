package dev.millrace.cli.stack;

import java.util.Map;

/**
 * Where a running stack listens.
 *
 * @param kafka the listener for other systems, which can read completion events and nothing else
 * @param services the URL of each service process, for its health and metrics
 */
public record Endpoints(String api, String lookup, String kafka, Map<String, String> services) {}
