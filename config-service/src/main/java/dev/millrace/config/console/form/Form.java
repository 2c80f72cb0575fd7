package dev.millrace.config.console.form;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.failure.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A definition's form. The page carries the whole document, and a submission changes only the values that differ from
 * what the page showed, so no other key is lost or rewritten.
 */
public final class Form {

    private final FieldType type;
    private final ObjectNode document;

    /**
     * @param focus the name of the control that a button has made or moved
     * @param problems what could not be taken over
     * @param repointed the records that are now about another table, by identity
     */
    public record Outcome(String focus, List<Problem> problems, Set<JsonNode> repointed) {}

    private record Changes(List<Renaming> renamings, Set<JsonNode> repointed) {}

    private record Renaming(ObjectNode mapping, Place entry, String from, String to) {}

    public Form(Class<? extends Definition> type, ObjectNode document) {
        this.type = FieldTypes.of(type);
        this.document = document;
    }

    /** One of the kinds of a definition that its key {@code type} tells apart. */
    public record Type(String name, String label, @Nullable String help) {}

    public static List<Type> typesOf(Class<? extends Definition> type) {
        return FieldTypes.of(type) instanceof FieldType.OneOf oneOf
                ? oneOf.variants().stream()
                        .map(each -> new Type(
                                each.name(), each.hint().label(), each.hint().help()))
                        .toList()
                : List.of();
    }

    public static String variantLabel(String name) {
        return Hint.of("variant", name).label();
    }

    public Section controls(Choices choices, List<Problem> problems) {
        return Layout.toShow(choices, problems).document(document, type);
    }

    /** A read fills in every default. This takes out again those that follow from other keys, so that they go on doing so. */
    public void forgetDerivedDefaults() {
        slots().filter(slot -> slot.derivedDefault()
                        .equals(Optional.of(slot.at().value().asText())))
                .toList()
                .forEach(slot -> ((ObjectNode) slot.holder().value())
                        .remove(slot.property().name()));
    }

    /** The problem, with labels in place of keys. */
    public Problem worded(Problem problem) {
        List<Slot> near = slots().filter(slot ->
                        slot.record().covers(problem) || slot.record().path().startsWith(problem.path()))
                .sorted(Comparator.comparingInt(slot ->
                        Math.abs(slot.record().path().length() - problem.path().length())))
                .toList();
        Set<String> values = slots().map(slot -> slot.at().value())
                .flatMap(value -> Stream.concat(Stream.of(value), value.valueStream()))
                .map(JsonNode::asText)
                .collect(toSet());
        return new Problem(
                problem.definition(),
                problem.path(),
                problem.code(),
                new Wording(near, values).reword(problem.message()));
    }

    /** Changes the document: first the values, then by the button, and last the keys, which the others go by. */
    public Outcome submit(Map<String, List<String>> values, @Nullable Edit button) {
        Changes changes = new Changes(new ArrayList<>(), Collections.newSetFromMap(new IdentityHashMap<>()));
        take(Layout.toRead().document(document, type), values, changes);
        String focus = button == null ? "" : button.apply(document);
        JsonNode entered = button != null && button.verb() == Edit.Verb.ENTER ? document.at(button.at()) : null;
        List<Problem> problems = changes.renamings().stream()
                .flatMap(renaming -> rename(renaming).stream())
                .toList();
        if (button != null && entered instanceof ObjectNode mapping) {
            mapping.putIfAbsent("", button.value());
        }
        return new Outcome(focus, problems, changes.repointed());
    }

    /** Clears the ticks that were made for another table, unless the new one has all those columns. Says what it did. */
    public List<String> clearStrayTicks(Outcome outcome, Choices choices) {
        if (outcome.repointed().isEmpty()) {
            return List.of();
        }
        List<Input> stray = controls(choices, List.of())
                .inputs()
                .filter(input -> input.widget() == Input.Widget.TICKS
                        && outcome.repointed()
                                .contains(requireNonNull(input.at().parent()).value())
                        && input.options().stream().anyMatch(Option::missing))
                .toList();
        stray.forEach(input ->
                Edit.of(Edit.Verb.REMOVE, input.at(), NullNode.instance).apply(document));
        return stray.stream()
                .map(input ->
                        "The ticks for %s were cleared, since they do not fit the new table. With none, all its columns are read."
                                .formatted(String.join(", ", input.shown())))
                .toList();
    }

    private Stream<Slot> slots() {
        return Slot.within(Place.root(document), type);
    }

    private void take(Control control, Map<String, List<String>> values, Changes changes) {
        if (control instanceof Input input) {
            input.change(values.getOrDefault(input.name(), List.of())).ifPresent(edit -> {
                edit.apply(document);
                if (input.name().endsWith("/table")) {
                    changes.repointed().add(requireNonNull(input.at().parent()).value());
                }
            });
        } else if (control instanceof Section section) {
            section.controls().forEach(inner -> take(inner, values, changes));
            Input key = section.key();
            if (key != null) {
                key.change(values.getOrDefault(section.keyName(), List.of())).ifPresent(edit -> {
                    if (section.role() == Section.Role.ENTRY) {
                        ObjectNode mapping =
                                (ObjectNode) document.at(key.at().pointer().head());
                        changes.repointed().add(key.at().value());
                        changes.renamings()
                                .add(new Renaming(
                                        mapping,
                                        key.at(),
                                        key.text(),
                                        edit.value().asText()));
                    } else {
                        edit.apply(document);
                    }
                });
            }
        }
    }

    /** The entry keeps its position. */
    private static Optional<Problem> rename(Renaming renaming) {
        ObjectNode mapping = renaming.mapping();
        if (mapping.has(renaming.to()) && mapping.has(renaming.from())) {
            return Optional.of(new Problem(
                    renaming.entry().path(),
                    "REPEATED_KEY",
                    "'%s' is in this list already; choose another name".formatted(renaming.to())));
        }
        Map<String, JsonNode> renamed = new LinkedHashMap<>();
        mapping.forEachEntry((key, value) -> renamed.put(key.equals(renaming.from()) ? renaming.to() : key, value));
        mapping.removeAll().setAll(renamed);
        return Optional.empty();
    }
}
