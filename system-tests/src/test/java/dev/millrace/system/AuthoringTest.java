package dev.millrace.system;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The moves of someone who fills in the console's forms. A place is a JSON pointer into the definition. */
abstract class AuthoringTest extends ConsoleTest {
    Locator at(String place) {
        return page.locator("[data-place='%s']".formatted(place)).first();
    }

    Locator input(String place) {
        return page.locator("[id='%s']".formatted(place));
    }

    void fill(String place, String text) {
        input(place).fill(text);
    }

    void choose(String place, String label) {
        Locator menu = page.locator("select[id='%s']".formatted(place));
        if (menu.getAttribute("data-redraws") == null) {
            menu.selectOption(label);
        } else {
            redrawn(() -> menu.selectOption(label));
        }
    }

    void enter(String place, String... values) {
        for (String value : values) {
            fill(place, value);
            input(place).press("Enter");
        }
    }

    void tick(String place, String... values) {
        Stream.of(values)
                .forEach(value -> at(place)
                        .getByLabel(value, new Locator.GetByLabelOptions().setExact(true))
                        .check());
    }

    /** Presses the section's own button for adding, and then the entry of its menu, if one is named. */
    void add(String place, String... entry) {
        Locator additions = at(place).locator("> .part-body > .additions");
        redrawn(() -> {
            additions.locator("> button").click();
            Stream.of(entry)
                    .forEach(label -> additions
                            .getByLabel(label, new Locator.GetByLabelOptions().setExact(true))
                            .click());
        });
    }

    void press(String label) {
        redrawn(() -> click(label));
    }

    void preview(String place) {
        redrawn(() -> at(place)
                .getByRole(AriaRole.BUTTON, new Locator.GetByRoleOptions().setName("Preview"))
                .click());
    }

    /** Replaces the text of the page's code editor. */
    void write(String code) {
        page.locator(".ace_content").first().click();
        page.keyboard().press("Control+a");
        page.keyboard().insertText(code);
    }

    void save() {
        page.evaluate("document.querySelector('#notices').replaceChildren()");
        click("Save");
        expect(page.locator("#notices .notice, [data-refusal]")).containsText("Saved");
        page.waitForLoadState();
    }

    void redrawn(Runnable action) {
        page.evaluate("document.querySelector('#editor').dataset.old = ''");
        action.run();
        page.locator("#editor:not([data-old])").waitFor();
    }

    JsonNode stored(String kinds, String definition) {
        return api.get(Route.to(kinds, definition));
    }

    /** From the subscription's page, where saving leads. */
    Job startJob() {
        click("Start Job");
        page.locator(".modal.show .btn-primary").click();
        return shownJob();
    }

    /** Answers the page's questions from now on, and gives them as they come. */
    List<String> answering(boolean yes) {
        List<String> questions = new ArrayList<>();
        page.onDialog(dialog -> {
            questions.add(dialog.type() + ": " + dialog.message());
            if (yes) {
                dialog.accept();
            } else {
                dialog.dismiss();
            }
        });
        return questions;
    }
}
