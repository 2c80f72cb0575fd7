package dev.millrace.config.definition;

import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.json.YamlText;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;

@Path("/api/v1")
@Tag(name = "Definitions")
public class ExportResource {
    private final DefinitionStore store;

    ExportResource(DefinitionStore store) {
        this.store = store;
    }

    @GET
    @Path("export")
    @Produces("application/yaml;charset=UTF-8")
    @Needs(Role.VIEWER)
    @Operation(
            summary =
                    "Gives a package for /apply: the named definitions, or all, with what they depend on, less secrets")
    public String export(@RestQuery List<String> subscription, @RestQuery List<String> query) {
        DefinitionStore.State state = store.state();
        List<Key> named = Stream.concat(
                        subscription.stream().map(name -> new Key(Kind.SUBSCRIPTION, name)),
                        query.stream().map(name -> new Key(Kind.QUERY, name)))
                .toList();
        return YamlText.write(
                withDependencies(named.isEmpty() ? state.saved().keySet() : named, state.definitions()).stream()
                        .map(Documents::write)
                        .toList());
    }

    /** A connection brings its data models, without which its opt-outs would go unmasked. */
    static List<Definition> withDependencies(Collection<Key> roots, Definitions definitions) {
        Set<Key> found = new HashSet<>();
        Deque<Key> open = new ArrayDeque<>(roots);
        while (!open.isEmpty()) {
            Key key = open.pop();
            if (Definitions.BUILT_IN.find(key).isEmpty() && found.add(key)) {
                open.addAll(References.of(definitions.get(key)));
                definitions.all(DataModel.class).stream()
                        .filter(model -> References.of(model).contains(key))
                        .map(Key::of)
                        .forEach(open::add);
            }
        }
        return found.stream()
                .sorted(Comparator.comparing(Key::kind).thenComparing(Key::name))
                .map(definitions::get)
                .toList();
    }
}
