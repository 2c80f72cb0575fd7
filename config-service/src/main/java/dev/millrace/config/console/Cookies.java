package dev.millrace.config.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.core.Cookie;
import jakarta.ws.rs.core.NewCookie;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;

/** The console's cookies. Scripts can't read them, and other sites' forms don't carry them. */
public enum Cookies {
    SESSION("millrace-session"),
    FLASH("millrace-flash"),
    SIGN_ON("millrace-sign-on");

    private final String key;

    Cookies(String key) {
        this.key = key;
    }

    public Optional<String> in(Map<String, Cookie> sent) {
        try {
            return Optional.ofNullable(sent.get(key))
                    .map(cookie -> new String(Base64.getUrlDecoder().decode(cookie.getValue()), UTF_8));
        } catch (IllegalArgumentException notOurs) {
            return Optional.empty();
        }
    }

    public NewCookie set(String value, Duration life, boolean httpsOnly) {
        return new NewCookie.Builder(key)
                .value(Base64.getUrlEncoder().withoutPadding().encodeToString(value.getBytes(UTF_8)))
                .path("/")
                .maxAge((int) life.toSeconds())
                .httpOnly(true)
                .secure(httpsOnly)
                .sameSite(NewCookie.SameSite.LAX)
                .build();
    }

    public NewCookie removed() {
        return set("", Duration.ZERO, false);
    }
}
