package dev.millrace.extract.file.format;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shows a whole number as its format does, if that fills it up with zeros: it is then a code, such as a postcode. */
final class Padding {
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]|.");
    private static final Pattern CONDITION = Pattern.compile("\\[([<>=]+)(-?\\d+(?:\\.\\d+)?)]");
    private static final Pattern WHOLE = Pattern.compile("(\\d+)(\\.0+)?");

    /** The parts between semicolons; none if none pads. */
    private final List<Section> sections;

    /** @param tokens digits' places, and literals as the format writes them */
    private record Section(List<String> tokens, Predicate<BigDecimal> applies, boolean pads) {
        static Section of(List<String> all) {
            Predicate<BigDecimal> applies = all.stream()
                    .map(CONDITION::matcher)
                    .filter(Matcher::matches)
                    .findFirst()
                    .map(Section::condition)
                    .orElse(number -> true);
            List<String> tokens =
                    all.stream().filter(token -> !token.matches("[\\[_*].+")).toList();
            String places = tokens.stream()
                    .map(token -> token.matches("\\\\0|\"0+\"") ? "0" : token)
                    .filter(token -> token.matches("[0#?.,%Ee@]"))
                    .collect(joining());
            return new Section(tokens, applies, places.matches("#*0[0#]+"));
        }

        private static Predicate<BigDecimal> condition(MatchResult condition) {
            String signs = condition.group(1);
            BigDecimal bound = new BigDecimal(condition.group(2));
            return number -> signs.indexOf("<=>".charAt(number.subtract(bound).signum() + 1)) >= 0;
        }

        /** Fills the places from the right. The first takes all the digits that are left. */
        String show(String digits) {
            long places = tokens.stream().filter(Section::isPlace).count();
            StringBuilder shown = new StringBuilder();
            int left = digits.length();
            for (int index = tokens.size() - 1; index >= 0; index--) {
                String token = tokens.get(index);
                if (isPlace(token)) {
                    int from = --places == 0 ? 0 : Math.max(0, left - 1);
                    shown.insert(0, left == 0 && token.equals("0") ? "0" : digits.substring(from, left));
                    left = from;
                } else {
                    shown.insert(0, token.startsWith("\\") ? token.substring(1) : token.replace("\"", ""));
                }
            }
            return shown.toString();
        }

        private static boolean isPlace(String token) {
            return token.equals("0") || token.equals("#");
        }
    }

    Padding(String code) {
        List<Section> all = new ArrayList<>();
        List<String> tokens = new ArrayList<>();
        for (String token :
                TOKEN.matcher(code + ";").results().map(MatchResult::group).toList()) {
            if (token.equals(";")) {
                all.add(Section.of(tokens));
                tokens.clear();
            } else {
                tokens.add(token);
            }
        }
        sections = all.stream().anyMatch(Section::pads) ? all : List.of();
    }

    /** A number with a sign or a fraction stays as it is. */
    String apply(String number) {
        if (sections.isEmpty()) {
            return number;
        }
        Matcher whole = WHOLE.matcher(number);
        if (!whole.matches()) {
            return number;
        }
        return sections.stream()
                .filter(section -> section.applies().test(new BigDecimal(number)))
                .findFirst()
                .filter(Section::pads)
                .map(section -> section.show(whole.group(1)))
                .orElse(number);
    }
}
