package dev.millrace.config.console.form;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Controls under a heading: a record, a list, a mapping, or a member of one.
 *
 * @param key the field for the key of a mapping's member
 * @param additions what can be added to it
 */
public record Section(
        Place at,
        Role role,
        String label,
        @Nullable String help,
        @Nullable Input key,
        List<Control> controls,
        Additions additions,
        @Nullable Edit removal,
        boolean previews,
        List<String> problems)
        implements Control {
    public enum Role {
        RECORD,
        COLLECTION,
        ITEM,
        ENTRY,
        PAIR
    }

    /** One button, or a menu of them. */
    public record Additions(String label, List<Addition> choices, boolean menu) {
        static final Additions NONE = new Additions("", List.of(), false);

        static Additions one(String label, Edit edit) {
            return new Additions(label, List.of(new Addition(label, null, edit)), false);
        }
    }

    public record Addition(String label, @Nullable String help, Edit edit) {}

    @Override
    public boolean wide() {
        return true;
    }

    /** Whether it is a list or a mapping with no members. */
    public boolean vacant() {
        return role == Role.COLLECTION && controls.isEmpty();
    }

    /** The fields within it, at any depth. */
    Stream<Input> inputs() {
        return controls.stream()
                .flatMap(control -> control instanceof Section section ? section.inputs() : Stream.of((Input) control));
    }

    /** No JSON pointer ends like this. */
    public String keyName() {
        return name() + "~key";
    }

    public List<Control> narrowControls() {
        return controls.stream().filter(control -> !control.wide()).toList();
    }

    public List<Control> wideControls() {
        return controls.stream().filter(Control::wide).toList();
    }
}
