package dev.millrace.config.console.authoring;

import dev.millrace.config.preview.Previews.Shown;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.stage.Inspection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What trying a draft out gave.
 *
 * @param at the extract or step that the rows belong under; empty for the whole definition
 * @param inspection the answer of a connection's test
 */
public record Trial(
        String at,
        List<Shown> samples,
        List<String> notes,
        @Nullable Inspection inspection) {
    List<String> columns() {
        return samples.stream()
                .flatMap(shown -> shown.sample().columns().stream())
                .map(Column::name)
                .distinct()
                .toList();
    }
}
