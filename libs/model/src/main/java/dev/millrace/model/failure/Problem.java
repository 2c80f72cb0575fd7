package dev.millrace.model.failure;

/** One thing that is wrong with a definition, at a path such as {@code extract[0].table}. */
public record Problem(String path, String code, String message) {
    /** The same problem, seen from the object that holds this one's at {@code parent}. */
    public Problem under(String parent) {
        String dot = parent.isEmpty() || path.isEmpty() || path.startsWith("[") ? "" : ".";
        return new Problem(parent + dot + path, code, message);
    }

    @Override
    public String toString() {
        return path.isEmpty() ? message : path + ": " + message;
    }
}
