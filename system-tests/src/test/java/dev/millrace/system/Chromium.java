package dev.millrace.system;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.ReducedMotion;
import dev.millrace.testing.Processes;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The machine's own Chromium, started once for all tests. Playwright never downloads a browser. */
final class Chromium {
    private static final double PATIENCE_MILLIS = 60_000;

    private static @Nullable Browser browser;

    private Chromium() {}

    /** Skips the test where there is no browser, except in CI. */
    static Path require() {
        Optional<Path> program = Arrays.stream(
                        System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(folder -> Path.of(folder, "chromium"))
                .filter(Files::isExecutable)
                .findFirst();
        String reason = "There is no 'chromium' on the PATH; install the Debian package of that name";
        assumeTrue(program.isPresent() || Processes.inCi(), reason);
        return program.orElseThrow(() -> new AssertionError(reason));
    }

    static synchronized BrowserContext newWindow(String baseUrl) {
        if (browser == null) {
            Playwright playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
            PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
            browser = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(require())
                            .setArgs(List.of("--disable-gpu", "--disable-quic")));
        }
        BrowserContext window = browser.newContext(new Browser.NewContextOptions()
                .setBaseURL(baseUrl)
                .setViewportSize(1360, 860)
                .setReducedMotion(ReducedMotion.REDUCE));
        window.setDefaultTimeout(PATIENCE_MILLIS);
        return window;
    }
}
