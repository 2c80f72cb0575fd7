package dev.millrace.config.console.authoring;

import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Role;
import dev.millrace.config.console.authoring.EditorPage.Execution;
import dev.millrace.config.console.form.Choices;
import dev.millrace.config.console.form.Section;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Key;
import dev.millrace.config.definition.Saved;
import dev.millrace.config.job.Jobs;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.subscription.Subscription;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.stream.Stream;

/** Draws a draft. */
@Singleton
final class EditorViews {
    private static final int EXECUTIONS = 8;

    private final DefinitionStore store;
    private final SourceTables sourceTables;
    private final SqlTables sqlTables;
    private final Jobs jobs;
    private final CurrentCaller caller;

    @CheckedTemplate(basePath = "authoring")
    static class Templates {
        static native TemplateInstance editor(EditorPage page);

        static native TemplateInstance form(EditorPage page);
    }

    EditorViews(
            DefinitionStore store, SourceTables sourceTables, SqlTables sqlTables, Jobs jobs, CurrentCaller caller) {
        this.store = store;
        this.sourceTables = sourceTables;
        this.sqlTables = sqlTables;
        this.jobs = jobs;
        this.caller = caller;
    }

    TemplateInstance page(Editing editing) {
        return Templates.editor(describe(editing));
    }

    /** For htmx to show in place of the page that made the query. A page that answers a POST could not be reloaded. */
    Response handOver(Editing query) {
        return Response.ok(page(query)).header("HX-Push-Url", "/new/queries").build();
    }

    Pickers pickers(Draft draft) {
        return new Pickers(draft, store.current(), sourceTables, sqlTables, caller.get());
    }

    TemplateInstance form(Editing editing) {
        return Templates.form(describe(editing));
    }

    private EditorPage describe(Editing editing) {
        Draft draft = editing.draft();
        DefinitionStore.State state = store.state();
        Definitions definitions = state.definitions();
        Saved saved = draft.revision() == null ? null : state.saved().get(draft.key());
        boolean query = draft.kind() == Kind.QUERY;
        Pickers pickers = pickers(draft);
        // The other tabs have no pickers, and so need not wait for a database.
        Section form = draft.form().controls(editing.tab() == Tab.FORM ? pickers : Choices.NONE, editing.problems());
        return new EditorPage(
                editing,
                form,
                Stream.of(
                                editing.notes(),
                                pickers.troubles(),
                                editing.tab() == Tab.FORM
                                        ? pickers.builderColumns().sortedAsText()
                                        : List.<String>of())
                        .flatMap(List::stream)
                        .toList(),
                caller.get().is(query || draft.kind() == Kind.SUBSCRIPTION ? Role.EDITOR : Role.ADMIN),
                saved,
                saved == null
                        ? List.of()
                        : definitions.usersOf(draft.key()).stream().map(Key::of).toList(),
                query
                        ? definitions.all(Subscription.class).stream()
                                .map(Subscription::name)
                                .toList()
                        : List.of(),
                query && saved != null ? executions(draft.name()) : List.of());
    }

    private List<Execution> executions(String query) {
        return jobs.list(new Jobs.Filter(List.of(), query, null), null, EXECUTIONS).items().stream()
                .flatMap(job -> job.steps().stream()
                        .filter(step -> query.equals(step.query()))
                        .limit(1)
                        .map(step -> new Execution(job, step)))
                .toList();
    }
}
