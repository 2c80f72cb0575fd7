package dev.millrace.publish.deliver;

import dev.millrace.model.job.DeliveryReport;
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
