package dev.millrace.model.job;

import dev.millrace.model.json.Fields;

/** The stages of a job, in order. Each has a service of its own. */
public enum Stage {
    EXTRACT,
    TRANSFORM,
    LOOKUP,
    PUBLISH;

    public String label() {
        return Fields.spelling(this);
    }
}
