package dev.millrace.config;

import static java.util.stream.Collectors.joining;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Answers an unknown name with names that exist. Give it only those that the caller may list. */
public final class Suggestions {
    private static final int MAX_CLOSE = 3;
    private static final int MAX_LISTED = 5;
    private static final int MAX_EDITS = 3;

    private record Candidate(String name, int distance) {}

    private Suggestions() {}

    /** @param kind as in "lookup table" */
    public static Failure notFound(String kind, String name, List<String> existing) {
        return new Failure(
                CommonError.NOT_FOUND, "There is no %s '%s'; %s".formatted(kind, name, wayOut(name, existing)));
    }

    /** The names that are a few edits away or that contain this one, in any letter case; the closest first. */
    public static List<String> closeTo(String name, List<String> existing) {
        String typed = name.toLowerCase(Locale.ROOT);
        // With a limit, a comparison takes linear time.
        LevenshteinDistance edits = new LevenshteinDistance(Math.min(MAX_EDITS, (typed.length() + 2) / 3));
        return existing.stream()
                .map(each -> {
                    String known = each.toLowerCase(Locale.ROOT);
                    return new Candidate(
                            each, known.contains(typed) ? known.length() - typed.length() : edits.apply(typed, known));
                })
                .filter(candidate -> candidate.distance() >= 0)
                .sorted(Comparator.comparingInt(Candidate::distance))
                .limit(MAX_CLOSE)
                .map(Candidate::name)
                .toList();
    }

    private static String wayOut(String name, List<String> existing) {
        List<String> close = closeTo(name, existing);
        if (!close.isEmpty()) {
            return "did you mean " + quoted(close, " or ") + "?";
        }
        if (existing.isEmpty()) {
            return "none exists yet, so create it first";
        }
        return existing.size() <= MAX_LISTED
                ? "use one of " + quoted(existing, ", ")
                : "choose from the list, which begins with " + quoted(existing.subList(0, MAX_LISTED), ", ");
    }

    private static String quoted(List<String> names, String separator) {
        return names.stream().map(name -> "'" + name + "'").collect(joining(separator));
    }
}
