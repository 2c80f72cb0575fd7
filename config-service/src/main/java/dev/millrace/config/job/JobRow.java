package dev.millrace.config.job;

import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.stage.Purpose;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Transient;
import java.time.Instant;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.Generated;
import org.jspecify.annotations.Nullable;

/** A job in the control database. {@link OpenJob} reads and changes it. */
@Entity
@Table(name = "job")
@DynamicUpdate
public class JobRow extends PanacheEntityBase {
    /** How much of what the job wrote is still in the store. */
    public enum Data {
        WHOLE,
        /** Only its streams, files, cursors and baselines. */
        TRIMMED,
        /** Given up, but not yet deleted. */
        EXPIRED,
        GONE;

        boolean isExpired() {
            return this == EXPIRED || this == GONE;
        }
    }

    @Id
    String id;

    @Generated
    long number;

    String subscription;

    @Enumerated(EnumType.STRING)
    Purpose purpose;

    @Enumerated(EnumType.STRING)
    Trigger.Type triggerType;

    @Nullable
    Instant scheduledFor;

    @Nullable
    String idempotencyKey;

    String[] queries;

    /** Its subscription and the tables that it writes. No two running jobs share one. */
    String[] locks;

    /** Those that its current stage uses; before the first, its sources. */
    String[] connections;

    String plan;
    String lifecycle;

    @Nullable
    String bindings;

    /** Whether something has happened since it ended that a retry would undo. */
    boolean superseded;

    @Enumerated(EnumType.STRING)
    Data data;

    @Enumerated(EnumType.STRING)
    JobState state;

    @Enumerated(EnumType.STRING)
    @Nullable
    Stage stage;

    @Nullable
    Instant notBefore;

    @Nullable
    String worker;

    @Nullable
    Instant finishedAt;

    /** When {@link TimeLimits} next looks at it. A subscription's job has none while it is queued. */
    @Nullable
    Instant deadline;

    /** A transaction has one object for each row, and so reads its JSON once. */
    @Transient
    @Nullable
    OpenJob opened;
}
