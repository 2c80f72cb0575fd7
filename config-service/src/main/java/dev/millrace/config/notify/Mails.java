package dev.millrace.config.notify;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import io.quarkus.mailer.Mail;
import io.quarkus.mailer.Mailer;
import io.vertx.ext.mail.SMTPException;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Sends email through the installation's SMTP server. */
@Singleton
public final class Mails {
    public static final String SENDER_SETTING = "quarkus.mailer.from";
    public static final String NOT_SET_UP =
            "No email can be sent; set QUARKUS_MAILER_HOST and QUARKUS_MAILER_FROM for config-service";

    private final Mailer mailer;
    private final boolean setUp;

    Mails(Mailer mailer, @ConfigProperty(name = SENDER_SETTING) Optional<String> sender) {
        this.mailer = mailer;
        setUp = sender.isPresent();
    }

    /** The failure's fault is the user's if trying again won't help. */
    void send(Notice.Email email) {
        if (!setUp) {
            throw new Failure(NotifyError.NO_MAIL_SERVER, NOT_SET_UP);
        }
        try {
            mailer.send(Mail.withText(email.to(), email.subject(), email.text())
                    .addHeader("Auto-Submitted", "auto-generated"));
        } catch (RuntimeException e) {
            Throwable cause = e;
            while (!(cause instanceof SMTPException) && cause.getCause() != null) {
                cause = cause.getCause();
            }
            if (cause instanceof SMTPException reply && reply.isPermanent()) {
                throw new Failure(
                        NotifyError.MAIL_REFUSED,
                        "The mail server refused (%s); check the address and the QUARKUS_MAILER settings"
                                .formatted(reply.getMessage()),
                        e);
            }
            throw new Failure(
                    CommonError.UNAVAILABLE,
                    "The mail server took no mail (%s); check that it is up and can be reached"
                            .formatted(cause.getMessage()),
                    e);
        }
    }
}
