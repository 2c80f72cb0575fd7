package dev.millrace.store;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;

/** The ways in which the names that a caller looks for may begin. */
public final class Prefixes {
    public static final Prefixes ANY = new Prefixes(List.of(""));

    private final TreeSet<String> prefixes;
    private final int[] lengths;

    public Prefixes(Collection<String> prefixes) {
        this.prefixes = new TreeSet<>(prefixes);
        lengths = prefixes.stream().mapToInt(String::length).distinct().toArray();
    }

    public boolean match(String name) {
        return Arrays.stream(lengths)
                .anyMatch(length -> length <= name.length() && prefixes.contains(name.substring(0, length)));
    }

    int size() {
        return prefixes.size();
    }

    /** What they all begin with. */
    String common() {
        int[] first = prefixes.first().codePoints().toArray();
        int differs = Arrays.mismatch(first, prefixes.last().codePoints().toArray());
        return new String(first, 0, differs < 0 ? first.length : differs);
    }

    /** The first and the second half, in order, which may each have more in common. */
    List<Prefixes> halves() {
        List<String> all = List.copyOf(prefixes);
        return List.of(new Prefixes(all.subList(0, size() / 2)), new Prefixes(all.subList(size() / 2, size())));
    }
}
