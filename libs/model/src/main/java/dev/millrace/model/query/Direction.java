package dev.millrace.model.query;

import dev.millrace.model.subscription.Subscription;

/** The type of subscription that a query is for. */
public enum Direction {
    INBOUND,
    OUTBOUND;

    public Subscription.Type fits() {
        return this == INBOUND ? Subscription.Type.SOURCE : Subscription.Type.TARGET;
    }
}
