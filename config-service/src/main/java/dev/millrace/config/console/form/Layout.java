package dev.millrace.config.console.form;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.millrace.config.console.form.Edit.Verb;
import dev.millrace.config.console.form.FieldType.Group;
import dev.millrace.config.console.form.FieldType.Many;
import dev.millrace.config.console.form.FieldType.Mapping;
import dev.millrace.config.console.form.FieldType.OneOf;
import dev.millrace.config.console.form.FieldType.Property;
import dev.millrace.config.console.form.FieldType.Single;
import dev.millrace.config.console.form.FieldType.Variant;
import dev.millrace.config.console.form.Section.Addition;
import dev.millrace.config.console.form.Section.Additions;
import dev.millrace.config.console.form.Section.Role;
import dev.millrace.model.failure.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lays a document out as controls, by its type. */
final class Layout {
    private final Marks marks;
    private final Inputs inputs;
    private final boolean hidesFields;

    private record Contents(List<Control> controls, Additions additions) {
        static final Contents NONE = new Contents(List.of(), Additions.NONE);
    }

    private Layout(Choices choices, List<Problem> problems, boolean hidesFields) {
        marks = new Marks(problems);
        inputs = new Inputs(choices, marks);
        this.hidesFields = hidesFields;
    }

    static Layout toShow(Choices choices, List<Problem> problems) {
        return new Layout(choices, problems, true);
    }

    /** Has every field, since a refusal may have brought any of them into view. */
    static Layout toRead() {
        return new Layout(Choices.NONE, List.of(), false);
    }

    Section document(JsonNode document, FieldType type) {
        Place root = Place.root(document);
        return section(root, Role.RECORD, "Details", null, contents(root, type, Hint.NONE), false);
    }

    private Control field(Place at, FieldType type, Hint hint, boolean optional) {
        if (type instanceof Single single) {
            return inputs.single(at, single, hint, hint.label());
        }
        if (type instanceof Many many && many.item() instanceof Single single && !hint.lines()) {
            return inputs.several(at, single, hint);
        }
        if (type instanceof OneOf oneOf) {
            return union(at, oneOf, hint);
        }
        if (type instanceof Group && optional && at.isUnset()) {
            Additions add = Additions.one("Add " + hint.member(), Edit.of(Verb.SET, at, seed(type, hint)));
            return section(at, Role.COLLECTION, hint.label(), hint.help(), new Contents(List.of(), add), false);
        }
        Role role = type instanceof Group ? Role.RECORD : Role.COLLECTION;
        return section(
                at, role, hint.label(), hint.help(), contents(at, type, hint), type instanceof Group && optional);
    }

    /** The menu and the value share a place, so the menu is the section's key. */
    private Section union(Place at, OneOf type, Hint hint) {
        Contents contents = contents(at, type, hint);
        return new Section(
                at,
                Role.RECORD,
                hint.label(),
                null,
                inputs.variant(at, type, hint),
                contents.controls(),
                contents.additions(),
                null,
                false,
                marks.take(at));
    }

    private Section section(
            Place at, Role role, String label, @Nullable String help, Contents contents, boolean removable) {
        return new Section(
                at,
                role,
                label,
                help,
                null,
                contents.controls(),
                contents.additions(),
                removable ? removal(at) : null,
                false,
                marks.take(at));
    }

    private Contents contents(Place at, @Nullable FieldType type, Hint hint) {
        if (type instanceof Group group) {
            return properties(at, group);
        } else if (type instanceof OneOf oneOf) {
            return oneOf.variantOf(at.value())
                    .map(variant -> variant.type() instanceof Many
                            ? new Contents(List.of(field(at, variant.type(), variant.hint(), false)), Additions.NONE)
                            : contents(at, variant.type(), variant.hint()))
                    .orElse(Contents.NONE);
        } else if (type instanceof Many many) {
            return items(at, many.item(), hint);
        } else if (type instanceof Mapping mapping) {
            return entries(at, mapping.value(), hint);
        } else if (type instanceof Single single) {
            return new Contents(
                    List.of(inputs.single(at, single, hint, Hint.words(requireNonNullElse(hint.item(), "value")))),
                    Additions.NONE);
        }
        return Contents.NONE;
    }

    /** A rare field waits in a menu until it has a value of its own. A field with a problem is always shown. */
    private Contents properties(Place at, Group group) {
        List<Control> controls = new ArrayList<>();
        List<Addition> options = new ArrayList<>();
        List<Slot> slots = Slot.of(at, group);
        List<Slot> ordered = slots.stream()
                .filter(slot -> slots.stream()
                        .noneMatch(other -> slot.property()
                                .name()
                                .equals(other.property().hint().pairedWith())))
                .sorted(Comparator.comparing(slot -> !slot.property().hint().first()))
                .toList();
        for (Slot slot : ordered) {
            Property property = slot.property();
            Place holder = slot.holder();
            Place place = slot.at();
            Hint hint = property.hint();
            boolean needed = !hidesFields || marks.anyWithin(place);
            if (hidesFields && property.ruledOutBy(holder.value())) {
                if (!place.isUnset() && (needed || marks.anyAt(at))) {
                    controls.add(leftover(place, property));
                }
            } else if (hint.rare() && !needed && saysNothing(place.value(), property)) {
                options.add(new Addition(hint.label(), hint.help(), opening(place, property)));
            } else {
                controls.add(field(slot, slots));
            }
        }
        return new Contents(controls, new Additions("Add option", options, true));
    }

    private Control field(Slot slot, List<Slot> siblings) {
        Property property = slot.property();
        Hint hint = property.hint();
        if (hidesFields && property.type() instanceof Single single) {
            return inputs.single(slot.at(), single, hint, hint.label(), slot.derivedDefault());
        }
        return siblings.stream()
                .filter(other -> other.property().name().equals(hint.pairedWith()))
                .findFirst()
                .<Control>map(twin -> pairs(slot, twin))
                .orElseGet(() -> field(slot.at(), property.type(), hint, property.optional()));
    }

    /** Two lists whose items belong together, and so come and go together. */
    private Section pairs(Slot left, Slot right) {
        Hint hint = left.property().hint();
        List<Control> pairs = new ArrayList<>();
        for (int index = 0; index < left.at().value().size(); index++) {
            Place item = left.at().at(index);
            List<Control> both = List.of(itemOf(left, index), itemOf(right, index));
            Edit removal = removal(item).alsoAt(right.at().at(index));
            pairs.add(new Section(
                    item,
                    Role.PAIR,
                    Hint.words(hint.member()),
                    null,
                    null,
                    both,
                    Additions.NONE,
                    removal,
                    false,
                    List.of()));
        }
        Edit addition = Edit.of(Verb.APPEND, left.at(), NullNode.instance).alsoAt(right.at());
        return section(
                left.at(),
                Role.COLLECTION,
                hint.label(),
                hint.help(),
                new Contents(pairs, Additions.one("Add " + hint.member(), addition)),
                false);
    }

    private Input itemOf(Slot list, int index) {
        Hint hint = list.property().hint();
        return inputs.single(
                list.at().at(index), (Single) ((Many) list.property().type()).item(), hint, Hint.words(hint.member()));
    }

    /** A value that another field has ruled out. A menu or a switch can't be emptied, so it gets a Remove button. */
    private Section leftover(Place at, Property property) {
        Control field = field(at, property.type(), property.hint(), property.optional());
        return section(
                at,
                Role.ENTRY,
                property.hint().label(),
                "It does not go with the other fields",
                new Contents(List.of(field), Additions.NONE),
                true);
    }

    private Contents items(Place at, FieldType type, Hint hint) {
        List<Control> items = new ArrayList<>();
        for (int index = 0; index < at.value().size(); index++) {
            Place item = at.at(index);
            Optional<Hint> variant =
                    type instanceof OneOf oneOf ? oneOf.variantOf(item.value()).map(Variant::hint) : Optional.empty();
            Contents contents = contents(item, type, hint);
            items.add(new Section(
                    item,
                    Role.ITEM,
                    variant.map(Hint::label).orElse(Hint.words(hint.member())),
                    variant.map(Hint::help).orElse(null),
                    null,
                    contents.controls(),
                    contents.additions(),
                    removal(item),
                    hint.previews(),
                    marks.take(item)));
        }
        String label = "Add " + hint.member();
        return new Contents(
                items,
                type instanceof OneOf oneOf
                        ? new Additions(
                                label,
                                oneOf.variants().stream()
                                        .map(variant -> new Addition(
                                                variant.hint().label(),
                                                variant.hint().help(),
                                                Edit.of(
                                                        Verb.APPEND,
                                                        at,
                                                        requireNonNullElse(
                                                                variant.hint().seed(), variant.seed()))))
                                        .toList(),
                                true)
                        : Additions.one(label, Edit.of(Verb.APPEND, at, seed(type, hint))));
    }

    private Contents entries(Place at, FieldType type, Hint hint) {
        List<Control> entries = new ArrayList<>();
        at.value().fieldNames().forEachRemaining(key -> {
            Place entry = at.at(key);
            Contents contents = contents(entry, type, hint);
            entries.add(new Section(
                    entry,
                    Role.ENTRY,
                    Hint.words(hint.member()),
                    null,
                    inputs.key(entry, key, hint),
                    contents.controls(),
                    contents.additions(),
                    removal(entry),
                    false,
                    marks.take(entry)));
        });
        return new Contents(entries, Additions.one("Add " + hint.member(), Edit.of(Verb.ENTER, at, seed(type, hint))));
    }

    /** Null is a field that was just opened or emptied, and stays in view. */
    private static boolean saysNothing(JsonNode value, Property property) {
        boolean empty = value.isContainerNode()
                && value.isEmpty()
                && !(property.type() instanceof Group && property.optional());
        return value.isMissingNode()
                || empty
                || (value.isValueNode()
                        && !value.isNull()
                        && value.asText().equals(property.hint().standard()));
    }

    private static Edit opening(Place at, Property property) {
        boolean record = property.type() instanceof Group && property.optional();
        return Edit.of(Verb.SET, at, record ? seed(property.type(), property.hint()) : NullNode.instance);
    }

    private static JsonNode seed(FieldType type, Hint hint) {
        return requireNonNullElse(
                hint.seed(), type instanceof Group ? JsonNodeFactory.instance.objectNode() : NullNode.instance);
    }

    private static Edit removal(Place at) {
        return Edit.of(Verb.REMOVE, at, NullNode.instance);
    }
}
