package dev.millrace.config.console.authoring;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.config.console.form.Choices;
import dev.millrace.config.console.form.Edit;
import dev.millrace.config.console.form.Form;
import dev.millrace.config.definition.Definitions;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import dev.millrace.sql.SqlError;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One request's work on a draft: it takes over what was typed, and gathers what the page will say. */
public final class Editing {
    private final List<Problem> problems = new ArrayList<>();
    private Draft draft;
    private Tab tab = Tab.FORM;
    private @Nullable String refusedText;
    private boolean dirty;
    private boolean hideSql;
    private boolean stale;
    private boolean held;
    private String focus = "";
    private List<String> notes = List.of();
    private @Nullable Trial trial;
    private RenamedSecrets renamed = RenamedSecrets.NONE;

    Editing(Draft draft) {
        this.draft = draft;
    }

    /** A draft that was made on another page, and that is lost unless it is saved. */
    static Editing unsaved(Draft draft) {
        Editing editing = new Editing(draft);
        editing.dirty = true;
        return editing;
    }

    static Editing of(Kind kind, Posted posted, Function<Draft, Choices> choices) {
        Editing editing = new Editing(new Draft(
                kind,
                required(posted.read("draft", ObjectNode.class).orElse(null), "draft")
                        .put("kind", kind.label()),
                posted.read("revision", Integer.class).orElse(null),
                posted.text("subscription"),
                posted.all("column")));
        editing.tab = posted.constant("tab", Tab.FORM);
        editing.hideSql = posted.has("hideSql");
        editing.renamed = posted.read("renamed", RenamedSecrets.class).orElse(RenamedSecrets.NONE);
        String before = editing.draft.json();
        editing.attempt(() -> editing.take(posted, choices.apply(editing.draft)));
        editing.dirty = posted.text("dirty").equals("true")
                || editing.refusedText != null
                || !before.equals(editing.draft.json());
        return editing;
    }

    /** Does nothing once something was refused, or was changed without the user's asking. A failure is kept for the page, beside what was typed. */
    void attempt(Runnable action) {
        if (!problems.isEmpty() || held) {
            return;
        }
        try {
            action.run();
        } catch (InvalidDefinition e) {
            problems.addAll(e.problems());
        } catch (Failure e) {
            stale = e.code() == CommonError.STALE_REVISION;
            problems.add(new Problem(pathOf(e), e.code().name(), e.getMessage()));
        }
    }

    void show(Tab wanted) {
        if (wanted == Tab.SQL) {
            draft.generatedSql();
        }
        tab = wanted;
    }

    void show(Trial result) {
        trial = result;
        notes = result.notes();
        draft = draft.suggesting(result.columns());
    }

    Editing noting(List<String> said) {
        notes = said;
        return this;
    }

    private void take(Posted posted, Choices choices) {
        if (tab == Tab.FORM) {
            Supplier<RenamedSecrets> renaming = renamed.watch(draft.document());
            Form.Outcome outcome = draft.form()
                    .submit(posted.values(), posted.read("edit", Edit.class).orElse(null));
            renamed = renaming.get();
            focus = outcome.focus();
            problems.addAll(outcome.problems());
            notes = draft.form().clearStrayTicks(outcome, choices);
            held = !notes.isEmpty();
        } else if (posted.has("text") && !posted.text("text").equals(text().replace("\r\n", "\n"))) {
            refusedText = posted.text("text");
            draft = draft.with(
                    tab == Tab.YAML
                            ? fromYaml(refusedText)
                            : draft.document()
                                    .deepCopy()
                                    .put("sql", refusedText)
                                    .without("builder"));
            refusedText = null;
            draft.form().forgetDerivedDefaults();
            renamed = tab == Tab.YAML ? RenamedSecrets.NONE : renamed;
            tab = tab == Tab.SQL ? Tab.FORM : tab;
        }
    }

    /** The form gets the long spelling of every short one. Any secret in it was just typed. */
    private ObjectNode fromYaml(String yaml) {
        Definition read = Documents.read(YamlText.document(yaml));
        if (read.kind() != draft.kind()) {
            throw invalid(
                    "kind",
                    "INVALID_VALUE",
                    "This page edits a %s; import other kinds under Packages"
                            .formatted(draft.kind().label()));
        }
        if (draft.revision() != null && !read.name().equals(draft.name())) {
            throw invalid(
                    "name",
                    "INVALID_VALUE",
                    "A name never changes; put '%s' back, and use Copy for another".formatted(draft.name()));
        }
        return Documents.write(read).setAll((ObjectNode) Json.REVEALED.tree(read));
    }

    private String pathOf(Failure failure) {
        if (failure.code() == CommonError.CONFLICT) {
            return "name";
        }
        return failure.code() instanceof SqlError && draft.kind() == Kind.QUERY && !draft.hasBuilder() ? "sql" : "";
    }

    /** What the SQL or the YAML tab holds. */
    public String text() {
        if (refusedText != null) {
            return refusedText;
        }
        return tab == Tab.SQL ? draft.generatedSql() : draft.yaml();
    }

    public Draft draft() {
        return draft;
    }

    /** The draft to save or to try, which may hold stored secrets and so is never drawn. */
    Draft completed(Definitions stored) {
        return stored.find(draft.key())
                .filter(saved -> draft.revision() != null)
                .map(saved -> draft.with(renamed.filledIn(draft.document(), saved)))
                .orElse(draft);
    }

    public RenamedSecrets renamed() {
        return renamed;
    }

    public Tab tab() {
        return tab;
    }

    /** In the form's words, unless the YAML is shown. */
    public List<Problem> problems() {
        return tab == Tab.YAML
                ? problems
                : problems.stream().map(draft.form()::worded).toList();
    }

    public List<String> notes() {
        return notes;
    }

    public @Nullable Trial trial() {
        return trial;
    }

    /** Whether a note tells of a change that the user must see before anything is saved. */
    public boolean held() {
        return held;
    }

    public String focus() {
        return focus;
    }

    public boolean dirty() {
        return dirty;
    }

    public boolean hideSql() {
        return hideSql;
    }

    /** Whether someone else has saved the definition meanwhile. */
    public boolean stale() {
        return stale;
    }
}
