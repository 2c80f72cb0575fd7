package dev.millrace.config.definition;

import dev.millrace.model.definition.Kind;
import dev.millrace.model.json.Json;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One save of a definition, or with no body its deletion. */
@Entity
public class Revision extends PanacheEntityBase {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    @Enumerated(EnumType.STRING)
    Kind kind;

    String name;
    int number;

    @Nullable
    String body;

    Instant createdAt;
    String createdBy;
    Instant savedAt;
    String savedBy;

    /** The newest revision of each definition that has changed since the row {@code id}, oldest first. */
    static List<Revision> newestSince(long id) {
        return list("id IN (SELECT max(id) FROM Revision WHERE id > ?1 GROUP BY kind, name) ORDER BY id", id);
    }

    /** Newest first. Numbers go on after a deletion, so that none ever names two contents. */
    static List<Revision> of(Key key, int before, int limit) {
        return Revision.<Revision>find(
                        "kind = ?1 AND name = ?2 AND number < ?3 ORDER BY number DESC", key.kind(), key.name(), before)
                .range(0, limit - 1)
                .list();
    }

    Key key() {
        return new Key(kind, name);
    }

    Optional<Saved> saved(Json json) {
        return Optional.ofNullable(body)
                .map(text -> new Saved(json.read(text, kind.type()), number, createdAt, createdBy, savedAt, savedBy));
    }
}
