package dev.millrace.model.parameter;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.model.failure.InvalidDefinition;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DotNetFormatTest {
    private static final ZonedDateTime TIME = ZonedDateTime.parse("2009-06-05T13:04:09.0617-03:30");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            yyyy-MM-ddTHH:mm:ss.fffZ  | 2009-06-05T13:04:09.061Z
            y yy yyy yyyyy            | 9 09 2009 02009
            M MM MMM MMMM MMMMM       | 6 06 Jun June June
            d dd ddd dddd             | 5 05 Fri Friday
            h hh hhh H t tt m s       | 1 01 01 13 P PM 4 9
            ss.f ss.fffffff           | 09.0 09.0617000
            ss.F ss.FFFFFFF           | 09 09.0617
            z zz zzz K g              | -3 -03 -03:30 -03:30 A.D.
            'day' d "o'clock" \\h     | day 5 o'clock h
            'it\\'s' YYYY-DD          | it's YYYY-DD
            %d                        | 5
            d                         | 06/05/2009
            D                         | Friday, 05 June 2009
            o                         | 2009-06-05T13:04:09.0617000-03:30
            R                         | Fri, 05 Jun 2009 16:34:09 GMT
            u                         | 2009-06-05 16:34:09Z
            """)
    void formatsAsDotNetDoes(String format, String expected) {
        assertThat(DotNetFormat.format(format, TIME)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "h", "yyyy 'open", "ss.ffffffff", "yyyy\\", "d%", "%%"})
    void refusesWhatDotNetRefuses(String format) {
        assertThatThrownBy(() -> DotNetFormat.parse(format))
                .isInstanceOf(InvalidDefinition.class)
                .hasMessageContaining("`" + format + "`");
    }

    @Test
    void agreesWithJavaTimeOnRandomMomentsAndFields() {
        List<List<String>> fields = Stream.of(
                        "yyyy uuuu",
                        "yy uu",
                        "MMMM MMMM",
                        "MMM MMM",
                        "MM MM",
                        "M M",
                        "dddd EEEE",
                        "ddd EEE",
                        "dd dd",
                        "d d",
                        "HH HH",
                        "h h",
                        "tt a",
                        "mm mm",
                        "s s",
                        "ffff SSSS",
                        "zzz xxx")
                .map(pair -> List.of(pair.split(" ")))
                .toList();
        Random random = new Random(3);
        for (int i = 0; i < 3_000; i++) {
            ZonedDateTime time = Instant.ofEpochMilli(random.nextLong(0, 5_000_000_000_000L))
                    .atZone(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 56)));
            List<List<String>> chosen = random.ints(random.nextInt(2, 7), 0, fields.size())
                    .mapToObj(fields::get)
                    .toList();
            String ours = chosen.stream().map(pair -> pair.get(0)).collect(joining("/"));
            String theirs = chosen.stream().map(pair -> pair.get(1)).collect(joining("/"));

            assertThat(DotNetFormat.format(ours, time))
                    .as(ours)
                    .isEqualTo(DateTimeFormatter.ofPattern(theirs, Locale.US).format(time));
        }
    }

    @Test
    void anyFormatIsEitherRefusedWhenSavedOrWorksAndAnyTextCanBeEscaped() {
        String alphabet = "dfFghHKmMstyz%\\'\".:/ T";
        Random random = new Random(4);
        int accepted = 0;
        for (int i = 0; i < 10_000; i++) {
            String format = random.ints(random.nextInt(1, 12), 0, alphabet.length())
                    .mapToObj(index -> alphabet.substring(index, index + 1))
                    .collect(joining());
            Throwable refusal = catchThrowable(() -> DotNetFormat.parse(format));
            if (refusal == null) {
                accepted++;
                assertThatCode(() -> DotNetFormat.format(format, TIME))
                        .as(format)
                        .doesNotThrowAnyException();
            } else {
                assertThat(refusal).as(format).isInstanceOf(InvalidDefinition.class);
            }
            assertThat(DotNetFormat.format(format.replaceAll(".", "\\\\$0"), TIME))
                    .isEqualTo(format);
        }
        assertThat(accepted).isGreaterThan(3_000);
    }
}
