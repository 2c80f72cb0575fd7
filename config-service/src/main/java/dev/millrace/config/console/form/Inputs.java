package dev.millrace.config.console.form;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.millrace.config.console.form.FieldType.Single;
import dev.millrace.config.console.form.Input.Widget;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the widget for plain values. What is shown and how it is read back never depends on the choices. */
record Inputs(Choices choices, Marks marks) {
    Input single(Place at, Single type, Hint hint, String label) {
        return single(at, type, hint, label, Optional.empty());
    }

    /** @param derived what an empty field stands for, as the other fields are now */
    Input single(Place at, Single type, Hint hint, String label, Optional<String> derived) {
        List<Option> fixed = fixedOptions(type, hint);
        boolean closed = !fixed.isEmpty() || (hint.pick() != null && hint.pick().complete());
        String standard = requireNonNullElse(hint.standard(), "");
        String text = at.isUnset() && closed ? standard : type.scalar().show(at.value());
        List<Option> options = fixed.isEmpty() ? offered(type, hint, at) : fixed;
        Widget widget = widget(type, hint, text, closed && !options.isEmpty());
        return new Input(
                at,
                widget,
                label,
                help(hint, at, options),
                derived.orElse(requireNonNullElse(hint.example(), standard)),
                List.of(text),
                widget == Widget.MENU
                        ? menu(
                                standard.isEmpty() ? withBlank(options, hint, derived) : options,
                                text,
                                hint.pick() == Pick.SOURCE_COLUMNS)
                        : options,
                hint.redraws() || (widget == Widget.MENU && hint.pick() != null),
                marks.take(at),
                typed -> typed.get(0).isEmpty() && hint.keepsEmpty()
                        ? TextNode.valueOf("")
                        : type.scalar().read(typed.get(0)));
    }

    Input several(Place at, Single type, Hint hint) {
        List<String> shown = at.value().valueStream().map(type.scalar()::show).toList();
        List<Option> offered = offered(type, hint, at);
        boolean ticks = hint.ticks() && !offered.isEmpty();
        List<Option> options = ticks ? chosenFirst(offered, shown) : offered;
        return new Input(
                at,
                ticks ? Widget.TICKS : Widget.CHIPS,
                hint.label(),
                hint.help(),
                requireNonNullElse(hint.example(), "Type, then Enter"),
                shown,
                options,
                false,
                marks.take(at),
                typed -> typed.isEmpty()
                        ? NullNode.instance
                        : JsonNodeFactory.instance
                                .arrayNode()
                                .addAll(typed.stream()
                                        .map(text -> text.isEmpty()
                                                ? TextNode.valueOf("")
                                                : type.scalar().read(text))
                                        .toList()));
    }

    /** A menu that swaps the value for a fresh one of another variant. */
    Input variant(Place at, FieldType.OneOf type, Hint hint) {
        List<Option> options = type.variants().stream()
                .map(each -> new Option(each.name(), each.hint().label()))
                .toList();
        String current = type.variantOf(at.value()).map(FieldType.Variant::name).orElse("");
        return new Input(
                at,
                Widget.MENU,
                hint.label(),
                hint.help(),
                "",
                List.of(current),
                options,
                true,
                List.of(),
                typed -> type.variants().stream()
                        .filter(each -> each.name().equals(typed.get(0)))
                        .findFirst()
                        .<JsonNode>map(each -> each.seed().deepCopy())
                        .orElse(NullNode.instance));
    }

    Input key(Place entry, String key, Hint hint) {
        List<Option> options = hint.pickKey() == null ? List.of() : choices.of(hint.pickKey(), entry);
        boolean closed = hint.pickKey() != null && hint.pickKey().complete() && !options.isEmpty();
        return new Input(
                entry,
                closed ? Widget.MENU : Widget.TEXT,
                requireNonNullElse(hint.key(), "Name"),
                null,
                "",
                List.of(key),
                closed ? menu(options, key, hint.pickKey() == Pick.SOURCE_COLUMNS) : options,
                closed,
                List.of(),
                typed -> TextNode.valueOf(typed.get(0)));
    }

    private static Widget widget(Single type, Hint hint, String text, boolean closed) {
        if (type.scalar() == Scalar.FLAG && hint.standard() != null) {
            return Widget.SWITCH;
        } else if (closed) {
            return Widget.MENU;
        } else if (hint.code()) {
            return Widget.CODE;
        } else if (hint.lines() || text.contains("\n") || text.contains("\r")) {
            return Widget.LINES;
        }
        return type.scalar() == Scalar.SECRET ? Widget.SECRET : Widget.TEXT;
    }

    private static List<Option> fixedOptions(Single type, Hint hint) {
        List<String> values = type.scalar() == Scalar.FLAG
                ? List.of("true", "false")
                : type.constants().isEmpty() ? List.copyOf(hint.options().keySet()) : type.constants();
        return values.stream()
                .map(value -> new Option(value, hint.labelOf(value)))
                .toList();
    }

    private @Nullable String help(Hint hint, Place at, List<Option> options) {
        return hint.pick() == null || !options.isEmpty()
                ? hint.help()
                : choices.whyNone(hint.pick(), at).orElse(hint.help());
    }

    /** Each is spelled so that it is read back as a name, even if it looks like an index. */
    private List<Option> offered(Single type, Hint hint, Place at) {
        Stream<Option> options =
                hint.pick() == null ? hint.suggest().stream().map(Option::of) : choices.of(hint.pick(), at).stream();
        return options.map(option -> new Option(type.scalar().show(TextNode.valueOf(option.value())), option.label()))
                .toList();
    }

    private static List<Option> withBlank(List<Option> options, Hint hint, Optional<String> derived) {
        Option blank = new Option(
                "",
                derived.map(value -> "Default (%s)".formatted(hint.labelOf(value)))
                        .orElse("—"));
        return Stream.concat(Stream.of(blank), options.stream()).toList();
    }

    /**
     * A menu always holds the present value, or the browser would send another.
     *
     * @param columns whether the options are all the columns of a table
     */
    private static List<Option> menu(List<Option> options, String present, boolean columns) {
        if (options.stream().anyMatch(option -> option.value().equals(present))) {
            return options;
        }
        Option own = present.isEmpty() ? new Option("", "—") : columns ? among(options, present) : Option.of(present);
        return Stream.concat(Stream.of(own), options.stream()).toList();
    }

    private static Option among(List<Option> options, String value) {
        return options.stream().anyMatch(option -> option.value().equalsIgnoreCase(value))
                ? Option.of(value)
                : Option.missing(value);
    }

    /** Boxes are sent in the page's order, which must be that of the document. */
    private static List<Option> chosenFirst(List<Option> options, List<String> chosen) {
        return Stream.concat(
                        chosen.stream().map(value -> among(options, value)),
                        options.stream().filter(option -> chosen.stream().noneMatch(option.value()::equalsIgnoreCase)))
                .toList();
    }
}
