package dev.millrace.publish.deliver;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.DeliveryReport;
import dev.millrace.store.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one destination has taken of one file, over all the attempts of a job. */
final class Receipt {
    private final Runnable onChange;
    private DeliveryReport report;

    /** The report as it was before the request or rename that is under way. */
    private DeliveryReport settled;

    Receipt(DeliveryReport report, Runnable onChange) {
        this.report = report;
        this.onChange = onChange;
        settled = report;
    }

    DeliveryReport report() {
        return report;
    }

    boolean isDelivered() {
        return report.state() == DeliveryReport.State.DELIVERED;
    }

    /** Whether a file at the destination is the one that this job has begun to put there. */
    boolean isOf(Supplier<InputStream> file) {
        if (report.sha256() == null) {
            return false;
        }
        try (InputStream in = file.get()) {
            return Sha256.of(in).equals(report.sha256());
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }

    void sending(String sha256) {
        change(DeliveryReport.State.UNCONFIRMED, report.rows(), sha256);
    }

    /** It is certain that nothing has arrived since {@link #sending}. */
    void notTaken() {
        change(settled.state(), settled.rows(), settled.sha256());
    }

    /** The doubt stays, whatever a repeat of the request is refused with. */
    void unanswered() {
        settled = report;
    }

    void taken(long rows, boolean whole) {
        change(whole ? DeliveryReport.State.DELIVERED : DeliveryReport.State.PARTIAL, rows, report.sha256());
        settled = report;
    }

    private void change(DeliveryReport.State state, long rows, @Nullable String sha256) {
        report = new DeliveryReport(report.destination(), report.file(), report.location(), state, rows, sha256);
        onChange.run();
    }
}
