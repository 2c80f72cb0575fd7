package dev.millrace.config.console.form;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;

/** How a single value is typed into a form. Blank text is no value. */
enum Scalar {
    TEXT,
    SECRET,
    NUMBER,
    FLAG,
    /** A name or an index. A name that looks like an index stands in double quotes. */
    COLUMN;

    private static final String INDEX = "\\d{1,9}";
    private static final String QUOTED_INDEX = "\"+\\d{1,9}\"+";

    String show(JsonNode value) {
        String text = value.asText("");
        boolean ambiguous = this == COLUMN && value.isTextual() && (text.matches(INDEX) || text.matches(QUOTED_INDEX));
        return ambiguous ? '"' + text + '"' : text;
    }

    /** What is no number stays text, so that the model refuses it and the form can show it again. */
    JsonNode read(String text) {
        if (text.isEmpty()) {
            return NullNode.instance;
        }
        return switch (this) {
            case TEXT, SECRET -> TextNode.valueOf(text);
            case FLAG -> BooleanNode.valueOf(Boolean.parseBoolean(text));
            case NUMBER ->
                text.strip().matches("-?\\d{1,18}")
                        ? LongNode.valueOf(Long.parseLong(text.strip()))
                        : TextNode.valueOf(text);
            case COLUMN ->
                text.matches(INDEX)
                        ? IntNode.valueOf(Integer.parseInt(text))
                        : TextNode.valueOf(text.matches(QUOTED_INDEX) ? text.substring(1, text.length() - 1) : text);
        };
    }
}
