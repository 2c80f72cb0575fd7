package dev.millrace.model.builder;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells a builder's {@code where} in SQL. */
record CriterionWriter(TermWriter terms) {
    private static final Pattern FRACTION = Pattern.compile("-?\\d*\\.\\d+");
    private static final CastType TEXT = new CastType("text");

    /** The conditions that must all hold, each safe beside an AND. */
    List<String> conditions(Criterion criterion) {
        List<String> conditions = positive(criterion);
        // Unlike NOT, this keeps the rows in which the column is null.
        return Boolean.TRUE.equals(criterion.not())
                ? List.of("(%s) IS NOT TRUE".formatted(String.join(" AND ", conditions)))
                : conditions;
    }

    private List<String> positive(Criterion criterion) {
        if (criterion.all() != null) {
            return criterion.all().stream()
                    .flatMap(part -> conditions(part).stream())
                    .toList();
        }
        if (criterion.any() != null) {
            return List.of(criterion.any().stream()
                    .map(part -> String.join(" AND ", conditions(part)))
                    .collect(joining(" OR ", "(", ")")));
        }
        String column = terms.column(requireNonNull(criterion.column()));
        String typed = terms.cast(column, criterion.type());
        List<String> tests = new ArrayList<>();
        compare(tests, typed + " = ", criterion.equalTo(), "");
        boolean isText = criterion.type() == null && terms.isText(criterion.column());
        boolean mayBeNumber = !isText && !TEXT.equals(criterion.type());
        rank(tests, typed + " >= ", criterion.atLeast(), mayBeNumber);
        rank(tests, typed + " > ", criterion.greaterThan(), mayBeNumber);
        rank(tests, typed + " <= ", criterion.atMost(), mayBeNumber);
        rank(tests, typed + " < ", criterion.lessThan(), mayBeNumber);
        String text = isText ? typed : "CAST(%s AS VARCHAR)".formatted(typed);
        compare(tests, "position(", criterion.contains(), " IN %s) > 0".formatted(text));
        compare(tests, "position(", criterion.startsWith(), " IN %s) = 1".formatted(text));
        if (criterion.oneOf() != null) {
            tests.add(criterion.oneOf().stream().map(terms::literal).collect(joining(", ", typed + " IN (", ")")));
        }
        if (criterion.blank() != null) {
            tests.add(
                    "coalesce(trim(CAST(%s AS VARCHAR)), '') %s ''".formatted(column, criterion.blank() ? "=" : "<>"));
        }
        return tests;
    }

    /** In quotes, a bound would take the column's type, which may have fewer decimals or none. */
    private void rank(List<String> tests, String before, @Nullable String bound, boolean mayBeNumber) {
        if (bound != null) {
            tests.add(before + (mayBeNumber && FRACTION.matcher(bound).matches() ? bound : terms.literal(bound)));
        }
    }

    private void compare(List<String> tests, String before, @Nullable String value, String after) {
        if (value != null) {
            tests.add(before + terms.literal(value) + after);
        }
    }
}
