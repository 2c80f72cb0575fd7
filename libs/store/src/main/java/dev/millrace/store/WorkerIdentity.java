package dev.millrace.store;

import io.minio.credentials.Credentials;
import io.minio.credentials.EnvironmentProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The web identity that a cluster gives a service. The token's file is read each time, since the cluster replaces it. */
final class WorkerIdentity extends EnvironmentProvider {
    private static final String TOKEN_FILE = "AWS_WEB_IDENTITY_TOKEN_FILE";

    @Override
    public Credentials fetch() {
        Path file = Path.of(variable(TOKEN_FILE));
        TokenService service = new TokenService(variable("AWS_ENDPOINT_URL_STS"));
        try {
            return service.assumeRoleWithWebIdentity(Files.readString(file).strip(), getProperty("AWS_ROLE_ARN"));
        } catch (IOException e) {
            throw new LoginRefused("The service can't read its token in %s; check %s".formatted(file, TOKEN_FILE), e);
        }
    }

    private String variable(String name) {
        String value = getProperty(name);
        if (value == null || value.isBlank()) {
            throw new LoginRefused(
                    "The service has no identity of its own; start it with %s, or use keys".formatted(name), null);
        }
        return value;
    }
}
