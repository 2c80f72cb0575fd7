package dev.millrace.config.token;

import dev.millrace.api.Role;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import java.time.Instant;

/** A token that an admin has made. Only its hash is kept. */
@Entity
public class Token extends PanacheEntityBase {
    @Id
    String name;

    @Enumerated(EnumType.STRING)
    Role role;

    String sha256;
    Instant createdAt;
    String createdBy;
}
