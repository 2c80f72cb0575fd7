package dev.millrace.model.json;

import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import java.util.List;

/** Reads {@link Plugins.Subtypes} when such a type is first used, so that the command line never searches its jars. */
final class PluginSubtypes extends JacksonAnnotationIntrospector {
    @Override
    public List<NamedType> findSubtypes(Annotated annotated) {
        Plugins.Subtypes base = annotated.getAnnotation(Plugins.Subtypes.class);
        return base == null
                ? super.findSubtypes(annotated)
                : Plugins.of(base.value()).entrySet().stream()
                        .map(type -> new NamedType(type.getValue(), type.getKey()))
                        .toList();
    }
}
