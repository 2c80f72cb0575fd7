package dev.millrace.extract.file.format;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Fault;

/** What can be wrong with a source file. */
public enum FileError implements ErrorCode {
    FILE_NOT_FOUND,
    STILL_WRITTEN,
    EMPTY_FILE,
    UNSUPPORTED_FILE,
    DAMAGED_FILE,
    AMBIGUOUS_FILE,
    INVALID_ENCODING,
    MALFORMED_RECORD,
    RAGGED_ROW,
    INVALID_HEADER,
    COLUMNS_DIFFER,
    VALUE_DOES_NOT_FIT,
    FILE_LIMIT_EXCEEDED;

    @Override
    public Fault fault() {
        return Fault.USER;
    }
}
