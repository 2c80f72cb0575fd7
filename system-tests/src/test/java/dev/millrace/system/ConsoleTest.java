package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ScreenshotAnimations;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInfo;

/** A test that drives the console in Chromium. A script error, a breach of the content policy or a 500 fails it. */
abstract class ConsoleTest extends SystemTest {
    private final List<BrowserContext> windows = new ArrayList<>();
    private final List<String> complaints = new ArrayList<>();

    final String console = stack.endpoints().api();

    /** Signed in as the admin. */
    Page page = signIn(stack.token());

    @BeforeAll
    static void needsChromium() {
        Chromium.require();
    }

    @AfterEach
    void noPageComplained(TestInfo test) {
        screenshot("end-of-" + test.getTestMethod().orElseThrow().getName());
        windows.forEach(BrowserContext::close);
        assertThat(complaints).isEmpty();
    }

    /** A window with no cookies. The tabs that it opens are watched too. */
    final Page newWindow() {
        BrowserContext window = Chromium.newWindow(console);
        windows.add(window);
        window.onWebError(error -> complaints.add(error.error()));
        window.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                complaints.add(message.text());
            }
        });
        window.onResponse(response -> {
            if (response.status() == 500) {
                complaints.add("500 from " + response.url());
            }
        });
        return window.newPage();
    }

    final Page signIn(String token) {
        Page tab = newWindow();
        tab.navigate("/sign-in");
        tab.getByLabel("Token").fill(token);
        tab.getByLabel("Token").press("Enter");
        tab.waitForURL(console + "/");
        return tab;
    }

    /** Follows a link of the navigation. */
    void open(String section) {
        page.getByLabel("Sections")
                .getByRole(
                        AriaRole.LINK,
                        new Locator.GetByRoleOptions().setName(section).setExact(true))
                .click();
        page.waitForLoadState();
    }

    /** Clicks the first link or button of the page's main part that has this name. */
    void click(String label) {
        Locator.GetByRoleOptions named =
                new Locator.GetByRoleOptions().setName(label).setExact(true);
        main().getByRole(AriaRole.BUTTON, named)
                .or(main().getByRole(AriaRole.LINK, named))
                .first()
                .click();
        page.waitForLoadState();
    }

    Locator field(String label) {
        return main().getByLabel(label, new Locator.GetByLabelOptions().setExact(true));
    }

    Locator main() {
        return page.locator("main");
    }

    /** The job whose page a click has led to, once the page says that it has succeeded. */
    Job shownJob() {
        page.waitForURL("**/jobs/*");
        Job job = ended(
                Api.as(api.get(Route.to("jobs", page.url().replaceAll(".*/", ""))), Job.class), JobState.SUCCEEDED);
        expect(page.locator("#head .state.succeeded")).isVisible();
        return job;
    }

    static LocatorAssertions expect(Locator locator) {
        return PlaywrightAssertions.assertThat(locator);
    }

    /** With {@code -Dmillrace.screenshots=DIR}, saves the page there in light and in dark. */
    void screenshot(String title) {
        String folder = System.getProperty("millrace.screenshots");
        if (folder != null) {
            page.evaluate("scrollTo({top: 0, behavior: 'instant'})");
            for (String theme : List.of("dark", "light")) {
                page.evaluate("theme => document.documentElement.dataset.bsTheme = theme", theme);
                page.screenshot(new Page.ScreenshotOptions()
                        .setFullPage(true)
                        .setAnimations(ScreenshotAnimations.DISABLED)
                        .setPath(Path.of(folder, title + "-" + theme + ".png")));
            }
        }
    }
}
