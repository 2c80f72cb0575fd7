package dev.millrace.sql.rank;

import dev.millrace.model.dataset.Column;
import dev.millrace.sql.TableReference;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Says that a value is text to the engine, though it is something else in its table.
 *
 * @param column as its table has it
 * @param explanation why it is text, and the way out
 * @param typed whether the author was promised the column's type
 * @param pure whether every value is of that type, with no other text mixed in
 * @param listed whether the value is a list that the query made of such values
 */
record Disguise(Column column, String explanation, boolean typed, boolean pure, boolean listed) {
    /** The types that have several spellings for one value. An enum, which may have any name, has one. */
    private static final Pattern MANY_SPELLINGS = Pattern.compile(
            ".*\\[]|jsonb?|xml|hstore|citext|interval.*|time.* with time zone|timetz|money|inet|cidr|macaddr8?|ts(vector|query)"
                    + "|(int[48]|num|ts|tstz|date)(multi)?range|point|line|lseg|box|path|polygon|circle");

    private static final String CAST_IT = "CAST it to a number, or to VARCHAR if text is meant";

    /** @param lacksType whether the engine has no such type, and holds the column as text */
    static Optional<Disguise> of(TableReference table, Column column, boolean lacksType) {
        String explanation;
        if (column.holdsNumbersAsText()) {
            explanation = "an earlier step made text of its numbers, and as text 9 is above 10;"
                    + " have earlier queries read job.x in place of x__csv, or " + CAST_IT;
        } else if (table.isTypedDataset() && column.holdsUntypedNumbers()) {
            explanation =
                    "its file gives its numbers no type, and as text 9 is above 10; name it under 'types' on the extract, or "
                            + CAST_IT;
        } else if (table.holdsOnlyText() && column.holdsNumbers()) {
            explanation = "its numbers are text there, and as text 9 is above 10; read %s in its place, or %s"
                    .formatted(TableReference.ofDataset(table.dataset()).name(), CAST_IT);
        } else if (!table.holdsOnlyText() && lacksType) {
            explanation =
                    "this engine holds its type, %s, as text; use the engine postgres, or CAST it to say what is meant"
                            .formatted(column.type());
        } else {
            return Optional.empty();
        }
        String subject = "'%s' of %s would be compared as text: ".formatted(column.name(), table.name());
        return Optional.of(new Disguise(column, subject + explanation, table.isTypedDataset(), true, false));
    }

    static Optional<Disguise> inRule(Column column) {
        String explanation =
                "'%s' would be compared as text: every column is text to a rule, and as text 9 is above 10; %s"
                        .formatted(column.name(), CAST_IT);
        return Optional.of(new Disguise(column, explanation, false, true, false))
                .filter(any -> column.holdsNumbers());
    }

    /** Of a value that may be any one of these. */
    static Optional<Disguise> merge(List<Optional<Disguise>> choices) {
        return choices.stream().flatMap(Optional::stream).findFirst().map(first -> {
            boolean pure = choices.stream()
                    .allMatch(choice -> choice.filter(
                                    each -> each.pure && each.column.type().equals(first.column.type()))
                            .isPresent());
            return new Disguise(first.column, first.explanation, first.typed, pure, first.listed);
        });
    }

    Disguise listed(boolean inList) {
        return new Disguise(column, explanation, typed, pure, inList);
    }

    boolean isNumber() {
        return !listed && (column.holdsNumbers() || column.holdsUntypedNumbers());
    }

    /** Whether it may equal a value whose text is another. */
    boolean hasManySpellings() {
        return MANY_SPELLINGS.matcher(column.type()).matches();
    }

    /** Whether the source itself writes equal values in several ways, as with 1 day and 24:00:00. */
    boolean isStoredInManySpellings() {
        return column.type().matches("(interval.*|citext)(\\[])?");
    }

    /** Text has subscripts and a length too, so an array's would be wrong with no error. */
    boolean isPromisedArray() {
        return typed && !listed && column.type().endsWith("[]");
    }

    /** What a result's column is, given that the engine calls it text. */
    Column reveal(Column text) {
        if (isNumber()) {
            return column.named(text.name()).asText();
        }
        return typed && pure && !listed ? column.named(text.name()) : text;
    }
}
