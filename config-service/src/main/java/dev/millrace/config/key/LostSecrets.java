package dev.millrace.config.key;

import dev.millrace.config.Control;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Key;
import dev.millrace.config.definition.Saved;
import dev.millrace.config.notify.SigningSecret;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.json.Json;
import dev.millrace.model.secret.Secret;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** The secrets in use that no key opens. Those of old revisions and jobs don't count, since nobody can save them again. */
@Singleton
public final class LostSecrets {
    private static final Logger LOG = Logger.getLogger(LostSecrets.class);

    private final DefinitionStore definitions;
    private final Json sealed;

    record Signing(String connection, String secret) {}

    LostSecrets(DefinitionStore definitions, Json sealed) {
        this.definitions = definitions;
        this.sealed = sealed;
    }

    void announce(@Observes StartupEvent start) {
        List<String> places = places();
        if (!places.isEmpty()) {
            LOG.warnf(
                    "No key in MILLRACE_KEYS opens these secrets, so what needs them will fail: %s. Put the key that sealed them back in the list, or save them again",
                    String.join(", ", places));
        }
    }

    public List<String> places() {
        DefinitionStore.State state = definitions.state();
        Stream<String> defined = state.saved().values().stream()
                .map(Saved::definition)
                .flatMap(definition -> Json.unreadableIn(definition).stream())
                .map(Secret.Unreadable::place);
        Stream<String> signing =
                Control.call(() -> Control.select(Signing.class, "SELECT connection, secret FROM webhook_secret"))
                        .stream()
                        .filter(row -> state.saved().containsKey(new Key(Kind.CONNECTION, row.connection())))
                        .filter(row -> !sealed.read(row.secret(), SigningSecret.class)
                                .text()
                                .isReadable())
                        .map(row -> "the webhook secret of '%s'".formatted(row.connection()));
        return Stream.concat(defined, signing).sorted().toList();
    }
}
