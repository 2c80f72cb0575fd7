package dev.millrace.model.secret;

/** Text that must not reach a reply, a log or an event. It is encrypted wherever it is stored or sent. */
public record Secret(String reveal) {
    @Override
    public String toString() {
        return "***";
    }
}
