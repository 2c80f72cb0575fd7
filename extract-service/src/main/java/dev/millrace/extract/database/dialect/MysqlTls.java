package dev.millrace.extract.database.dialect;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.export.SslMode;

/**
 * What a MySQL URL asks of TLS. People bring URLs that were written for MySQL's driver or its command, whose options
 * MariaDB's driver would pass over in silence.
 *
 * @param base the URL for MariaDB's driver, without the options that choose the mode
 * @param mode null to use TLS if the server offers it
 */
record MysqlTls(String base, @Nullable SslMode mode) {
    private static final String MODE = "sslmode";
    private static final String USE = "usessl";
    private static final String SSL = "ssl";
    private static final String REQUIRE = "requiressl";
    private static final String VERIFY = "verifyservercertificate";
    private static final String VERIFY_HOST = "sslverifyservercert";
    private static final String TRUST = "trustservercertificate";
    private static final String ANY_HOST = "disablesslhostnameverification";
    private static final Set<String> SWITCHES = Set.of(MODE, USE, SSL, REQUIRE, VERIFY, VERIFY_HOST, TRUST, ANY_HOST);
    private static final Set<String> AUTHORITIES =
            Set.of("sslca", "serversslcert", "truststore", "trustcertificatekeystoreurl");

    /** Throws {@link IllegalArgumentException} for a value that means nothing. */
    static MysqlTls of(String url) {
        StringJoiner base = new StringJoiner(
                "&", StringUtils.substringBefore(url, '?').replaceFirst("^jdbc:mysql:", "jdbc:mariadb:") + "?", "");
        Map<String, String> options = new HashMap<>();
        for (String option : StringUtils.split(StringUtils.substringAfter(url, '?'), '&')) {
            String name = plain(StringUtils.substringBefore(option, '='));
            String value = StringUtils.substringAfter(option, '=');
            options.put(name, plain(value));
            if (!SWITCHES.contains(name)) {
                base.add(name.equals("sslca") ? "serverSslCert=" + value : option);
            }
        }
        return new MysqlTls(base.toString(), options.containsKey(MODE) ? named(options.get(MODE)) : implied(options));
    }

    String url(SslMode chosen) {
        return base + (base.endsWith("?") ? "" : "&") + "sslMode=" + chosen.getValue();
    }

    private static String plain(String word) {
        return word.toLowerCase(Locale.ROOT).replaceAll("[-_]", "");
    }

    private static @Nullable SslMode named(String mode) {
        return switch (mode) {
            case "preferred", "prefer" -> null;
            case "disable", "disabled", "false", "0" -> SslMode.DISABLE;
            case "required", "require", "trust" -> SslMode.TRUST;
            case "verifyca" -> SslMode.VERIFY_CA;
            case "verifyidentity", "verifyfull", "true", "1" -> SslMode.VERIFY_FULL;
            default ->
                throw new IllegalArgumentException(
                        "Its sslMode must be DISABLED, PREFERRED, REQUIRED, VERIFY_CA or VERIFY_IDENTITY");
        };
    }

    /** Where the older switches disagree, one that asks for TLS wins over one that declines it. */
    private static @Nullable SslMode implied(Map<String, String> options) {
        Set<String> on = new HashSet<>();
        Set<String> off = new HashSet<>();
        options.forEach((name, value) -> (value.matches("false|no|off|0") ? off : on).add(name));
        boolean declined = off.contains(USE) || off.contains(SSL);
        boolean unchecked = on.contains(TRUST) || off.contains(VERIFY) || off.contains(VERIFY_HOST);
        if (on.contains(VERIFY_HOST) || (on.contains(USE) && !unchecked)) {
            return on.contains(ANY_HOST) ? SslMode.VERIFY_CA : SslMode.VERIFY_FULL;
        }
        if (on.contains(VERIFY) || (!Collections.disjoint(options.keySet(), AUTHORITIES) && !unchecked && !declined)) {
            return SslMode.VERIFY_CA;
        }
        if (on.contains(REQUIRE) || on.contains(USE) || on.contains(SSL)) {
            return SslMode.TRUST;
        }
        return declined ? SslMode.DISABLE : null;
    }
}
