package dev.millrace.model.json;

import static dev.millrace.model.json.Fields.invalid;

import dev.millrace.model.failure.Failure;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** A YAML parser that refuses a text as soon as it has seen too much, before that costs time or memory. */
final class BoundedYaml extends ParserImpl {
    static final int MAX_NODES = 500_000;
    static final int MAX_DEPTH = 60;

    /** The library copies all that it has looked ahead at for each further kilobyte, so its time grows with the square of this. */
    private static final int MAX_UNBROKEN = 500_000;

    private int nodes;
    private int depth;

    BoundedYaml(String text, LoaderOptions options) {
        super(
                new StreamReader(text) {
                    @Override
                    public int peek(int ahead) {
                        if (ahead > MAX_UNBROKEN) {
                            throw tooLarge(
                                    getMark(),
                                    "a value goes on for more than %d characters without a break; shorten it, or keep such data in a file or a table"
                                            .formatted(MAX_UNBROKEN));
                        }
                        return super.peek(ahead);
                    }
                },
                options);
    }

    @Override
    public Event getEvent() {
        Event event = super.getEvent();
        if (event instanceof NodeEvent && ++nodes > MAX_NODES) {
            throw tooLarge(event.getStartMark(), "the text holds more than %d values; split it".formatted(MAX_NODES));
        }
        if (event instanceof CollectionStartEvent && ++depth > MAX_DEPTH) {
            throw tooLarge(
                    event.getStartMark(),
                    "the text nests more than %d levels deep; check its brackets".formatted(MAX_DEPTH));
        }
        if (event instanceof CollectionEndEvent) {
            depth--;
        }
        return event;
    }

    static String place(Mark mark) {
        return "line %d, column %d".formatted(mark.getLine() + 1, mark.getColumn() + 1);
    }

    private static Failure tooLarge(Mark mark, String problem) {
        return invalid("", "TOO_LARGE", place(mark) + ": " + problem);
    }
}
