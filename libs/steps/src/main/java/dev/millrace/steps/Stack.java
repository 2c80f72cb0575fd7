package dev.millrace.steps;

import static java.util.stream.Collectors.joining;

import dev.millrace.model.dataset.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Puts the rows of other datasets below the input's, matching columns by name. */
public record Stack(List<String> with) implements SqlOperation {
    public Stack {
        with = StepFields.nonEmpty(with, "with");
    }

    @Override
    public List<String> otherInputs() {
        return with;
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        List<Relation> layers = Stream.concat(Stream.of(input), workspace.otherInputs().stream())
                .toList();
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
                .map(same -> Field.common(same.get(0).name(), same))
                .toList();
    }
}
