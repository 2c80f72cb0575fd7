package dev.millrace.api;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Fields;

/** Who makes a request: the name and role of a token. */
public record Caller(String name, Role role) {
    public boolean is(Role needed) {
        return role.compareTo(needed) >= 0;
    }

    public void require(Role needed, String action) {
        if (!is(needed)) {
            throw new Failure(
                    CommonError.FORBIDDEN,
                    "%s needs the role %s, and the token '%s' has the role %s; ask an admin for another token"
                            .formatted(action, Fields.spelling(needed), name, Fields.spelling(role)));
        }
    }
}
