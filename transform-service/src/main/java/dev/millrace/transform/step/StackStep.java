package dev.millrace.transform.step;

import static java.util.stream.Collectors.joining;

import dev.millrace.model.dataset.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

final class StackStep {
    private StackStep() {}

    static Relation apply(List<Relation> layers) {
        List<Column> columns = allColumns(layers);
        List<Relation> aligned =
                layers.stream().map(layer -> layer.alignedTo(columns)).toList();
        return new Relation(
                aligned.stream().map(Relation::source).collect(joining(" UNION ALL ", "(", ")")),
                columns,
                aligned.stream().mapToLong(Relation::rows).sum(),
                aligned.stream().mapToInt(Relation::depth).max().orElseThrow());
    }

    /** In the order and the spelling in which they first appear. */
    private static List<Column> allColumns(List<Relation> layers) {
        Map<String, List<Field>> byName = new LinkedHashMap<>();
        for (Relation layer : layers) {
            for (Field field : layer.fields()) {
                byName.computeIfAbsent(field.name().toLowerCase(Locale.ROOT), name -> new ArrayList<>())
                        .add(field);
            }
        }
        return byName.values().stream()
                .map(same -> new Column(same.get(0).name(), Field.commonType(same)))
                .toList();
    }
}
