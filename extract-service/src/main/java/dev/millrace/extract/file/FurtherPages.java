package dev.millrace.extract.file;

import dev.millrace.connectors.http.Download;
import dev.millrace.connectors.http.HttpError;
import dev.millrace.extract.file.format.Origin;
import dev.millrace.model.failure.Failure;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ways in which an answer that has no {@code Link} to a next page says that there is one. */
final class FurtherPages {
    private static final Pattern HAS_MORE = Pattern.compile("has(more|next)(pages?)?|more|(is)?truncated");
    private static final Pattern IS_LAST = Pattern.compile("(is)?last(page)?|done");
    private static final Pattern NEXT =
            Pattern.compile("(odata)?next(page|records)?(link|url|uri|href|token|cursor|offset)?");

    /** These may also repeat the request, so they tell nothing on a page that a {@code Link} led to. */
    private static final Pattern CURSOR = Pattern.compile("after|(end)?cursor|continuation(token)?|scrollid|offset");

    private static final Pattern ROWS =
            Pattern.compile("(odata)?count|total(count|size|rows|records|results|items|elements|entries)?");
    private static final Pattern PAGES = Pattern.compile("(total|num|nb)?pages|pagecount|lastpage");
    private static final Pattern RANGE = Pattern.compile("\\d+-(\\d{1,18})/(\\d{1,18})");

    private final List<AnswerField> fields;

    private FurtherPages(List<AnswerField> fields) {
        this.fields = fields;
    }

    /** @param first whether this is the first page, whose rows are then all that there will be */
    static void refuse(List<AnswerField> fields, long rows, boolean first, Origin origin) {
        new FurtherPages(fields).sign(rows, first).ifPresent(field -> {
            throw incomplete(origin, field.key());
        });
    }

    static void refuse(Download page, long rows, boolean first, Origin origin) {
        Matcher range = RANGE.matcher(page.header("Content-Range"));
        if (range.find() && Long.parseLong(range.group(1)) + 1 < Long.parseLong(range.group(2))) {
            throw incomplete(origin, "Content-Range");
        }
        refuse(
                page.headerNames().stream()
                        .filter(name -> name.matches("(?i).*(Next|More|Total|Page|Continuation).*"))
                        .map(name -> new AnswerField(
                                name, name.replaceFirst("(?i)^(X-)?(WP-|MS-|Pagination-)?", ""), page.header(name)))
                        .toList(),
                rows,
                first,
                origin);
    }

    /** Some APIs give a cursor with the last page too, so a plain yes or no counts first. */
    private Optional<AnswerField> sign(long rows, boolean first) {
        Optional<AnswerField> hasMore = named(HAS_MORE).findFirst();
        Optional<AnswerField> isLast = named(IS_LAST)
                .filter(field -> field.value().matches("true|false"))
                .findFirst();
        if (hasMore.isPresent() || isLast.isPresent()) {
            return hasMore.filter(AnswerField::isSet).or(() -> isLast.filter(field -> !field.isSet()));
        }
        Stream<AnswerField> hints = Stream.of(
                        named(CURSOR).filter(field -> !(field.word().equals("offset") && field.exceeds(0))),
                        named(ROWS).filter(field -> field.exceeds(rows)),
                        named(PAGES).filter(field -> field.exceeds(1)))
                .flatMap(Function.identity());
        return Stream.concat(named(NEXT), first ? hints : Stream.empty())
                .filter(AnswerField::isSet)
                .findFirst();
    }

    private Stream<AnswerField> named(Pattern name) {
        return fields.stream().filter(field -> name.matcher(field.word()).matches());
    }

    private static Failure incomplete(Origin origin, String key) {
        return new Failure(
                HttpError.HTTP_INCOMPLETE,
                "%s: the answer says under '%s' that there is more, and has no Link header that leads there; ask for a page that holds all the rows, or set 'onePage: true' if this page is all that you want"
                        .formatted(origin.name(), key));
    }
}
