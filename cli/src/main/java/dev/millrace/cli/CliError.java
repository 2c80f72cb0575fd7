package dev.millrace.cli;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Fault;

/** Why a command stopped. */
public enum CliError implements ErrorCode {
    BAD_ARGUMENT(Fault.USER),
    NO_TOKEN(Fault.USER),
    PORT_TAKEN(Fault.USER),
    FOLDER_IN_USE(Fault.USER),
    UNSUPPORTED_MACHINE(Fault.USER),
    REQUEST_REFUSED(Fault.USER),
    UNREACHABLE(Fault.OUTSIDE),
    START_FAILED(Fault.INTERNAL);

    private final Fault fault;

    CliError(Fault fault) {
        this.fault = fault;
    }

    @Override
    public Fault fault() {
        return fault;
    }
}
