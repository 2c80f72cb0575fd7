package dev.millrace.config.token;

import dev.millrace.api.Caller;
import dev.millrace.api.Callers;
import dev.millrace.config.signon.SingleSignOn;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.regex.Pattern;

/** The API takes Millrace's own tokens and, with single sign-on, those that the identity provider has signed. */
@Singleton
final class ApiCallers implements Callers {
    private static final Pattern JWT = Pattern.compile("[\\w-]+\\.[\\w-]+\\.[\\w-]+");

    private final Tokens tokens;
    private final SingleSignOn provider;

    ApiCallers(Tokens tokens, SingleSignOn provider) {
        this.tokens = tokens;
        this.provider = provider;
    }

    @Override
    public Optional<Caller> withToken(String token) {
        return tokens.withToken(token)
                .or(() -> provider.isOn() && JWT.matcher(token).matches() ? provider.bearer() : Optional.empty());
    }
}
