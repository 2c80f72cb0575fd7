package dev.millrace.model.stage;

/** A source file to put away once the job has succeeded. */
public record FileMove(String connection, String from, String to) {}
