package dev.millrace.config.express;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Proposes, by their names alone, which source column fills each column of a target. */
final class ColumnMatcher {
    private static final Pattern SUFFIX = Pattern.compile("__[a-z]{1,2}$");
    private static final Pattern WORD_BREAK =
            Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L})(?=\\p{N})");
    private static final int SHORTEST_ABBREVIATION = 3;
    private static final int LONGEST_ABBREVIATION = 4;
    private static final double SAME_SPELLING = 3;
    private static final double SAME_LETTERS = 2;
    private static final double ALIKE = 1;

    private record Candidate(String target, String source, double score) {}

    private ColumnMatcher() {}

    /** By target column. Each source column is used once at most, and a tie is left to the user. */
    static Map<String, String> match(List<String> sources, List<String> targets) {
        Map<String, List<String>> words = Stream.concat(sources.stream(), targets.stream())
                .distinct()
                .collect(toMap(name -> name, ColumnMatcher::words));
        NavigableMap<Double, List<Candidate>> ranks = targets.stream()
                .flatMap(target ->
                        sources.stream().map(source -> new Candidate(target, source, score(target, source, words))))
                .filter(candidate -> candidate.score() > 0)
                .collect(groupingBy(Candidate::score, TreeMap::new, Collectors.toList()));
        Map<String, String> matches = new HashMap<>();
        Set<String> settled = new HashSet<>();
        Set<String> taken = new HashSet<>();
        for (List<Candidate> rank : ranks.descendingMap().values()) {
            List<Candidate> open = rank.stream()
                    .filter(each -> !settled.contains(each.target()) && !taken.contains(each.source()))
                    .toList();
            Map<String, List<Candidate>> byTarget = open.stream().collect(groupingBy(Candidate::target));
            for (List<Candidate> rivals :
                    open.stream().collect(groupingBy(Candidate::source)).values()) {
                Candidate only = rivals.get(0);
                if (rivals.size() == 1 && rivals.equals(byTarget.get(only.target()))) {
                    matches.put(only.target(), only.source());
                    taken.add(only.source());
                }
            }
            settled.addAll(byTarget.keySet());
        }
        return matches;
    }

    /** Whether they differ only in letter case, separators, accents or a suffix. */
    static boolean isSameName(String one, String other) {
        return one.equalsIgnoreCase(other) || String.join("", words(one)).equals(String.join("", words(other)));
    }

    /** A name with a word more means something else, as total tax does beside total, unless that word is the number 1. */
    private static double score(String target, String source, Map<String, List<String>> words) {
        if (target.equalsIgnoreCase(source)) {
            return SAME_SPELLING;
        }
        List<String> one = requireNonNull(words.get(target));
        List<String> other = requireNonNull(words.get(source));
        if (one.isEmpty() || other.isEmpty()) {
            return 0;
        }
        if (String.join("", one).equals(String.join("", other))) {
            return SAME_LETTERS;
        }
        return areAlike(withoutFirst(one), withoutFirst(other)) ? ALIKE : 0;
    }

    private static List<String> withoutFirst(List<String> words) {
        return words.size() > 1 && words.get(words.size() - 1).equals("1") ? words.subList(0, words.size() - 1) : words;
    }

    /** A lone word is never taken for an abbreviation, since too many words start with another. */
    private static boolean areAlike(List<String> one, List<String> other) {
        return one.equals(other)
                || (one.size() > 1
                        && one.size() == other.size()
                        && IntStream.range(0, one.size())
                                .allMatch(index -> standsFor(one.get(index), other.get(index))
                                        || standsFor(other.get(index), one.get(index))));
    }

    private static boolean standsFor(String start, String word) {
        return word.equals(start)
                || (start.length() >= SHORTEST_ABBREVIATION
                        && start.length() <= LONGEST_ABBREVIATION
                        && Character.isLetter(start.charAt(0))
                        && word.startsWith(start));
    }

    private static List<String> words(String name) {
        String plain = Normalizer.normalize(SUFFIX.matcher(name).replaceFirst(""), Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "");
        return WORD_BREAK
                .splitAsStream(plain)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}
