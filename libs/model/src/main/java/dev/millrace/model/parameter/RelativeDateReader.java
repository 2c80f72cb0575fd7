package dev.millrace.model.parameter;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import java.io.IOException;

/** Text is a preset, and a mapping is a custom date. */
final class RelativeDateReader extends JsonDeserializer<RelativeDate> {
    @Override
    public RelativeDate deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        return parser.currentToken().isScalarValue()
                ? new DatePreset(parser.getText())
                : context.readValue(parser, CustomDate.class);
    }
}
