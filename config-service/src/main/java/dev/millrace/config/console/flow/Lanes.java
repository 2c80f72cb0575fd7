package dev.millrace.config.console.flow;

import dev.millrace.config.console.Formats;
import dev.millrace.config.flow.FlowView;
import dev.millrace.model.job.DeliveryReport;
import dev.millrace.model.job.ExtractReport;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StageReport;
import dev.millrace.model.job.StageState;
import dev.millrace.model.job.TableReport;
import dev.millrace.model.json.Fields;
import dev.millrace.model.subscription.Triggers;
import dev.millrace.reporting.TableKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a flow, and the job that follows it if there is one, into columns of cards. */
record Lanes(FlowView flow, @Nullable Job job) {
    record Lane(String title, List<Card> cards) {}

    List<Lane> all() {
        List<Lane> lanes = new ArrayList<>();
        if (job == null) {
            lanes.add(new Lane("Triggers", triggers()));
        }
        flow.stages().forEach(stage -> lanes.add(new Lane(Formats.caption(stage.name()), cards(stage))));
        lanes.add(new Lane("Afterwards", job == null ? afterwards() : List.of()));
        return lanes.stream().filter(lane -> !lane.cards().isEmpty()).toList();
    }

    private List<Card> triggers() {
        List<Card> cards = new ArrayList<>();
        flow.triggers()
                .schedule()
                .forEach(each -> cards.add(Card.plain("clock", each.cron(), "Schedule, " + each.timeZone(), null)));
        flow.triggers().after().forEach(each -> cards.add(linked(each, "After it: ")));
        if (flow.triggers().onChange()) {
            cards.add(Card.plain("edit", "On change", "Of it or its queries", null));
        }
        return cards.isEmpty() ? List.of(Card.plain("play", "Manual", "Start Job or the API", null)) : cards;
    }

    private List<Card> afterwards() {
        return Stream.concat(
                        flow.notifications().stream()
                                .map(each -> Card.plain(
                                        "bell",
                                        each.webhook() == null
                                                ? Formats.commas(each.email())
                                                : each.webhook().connection(),
                                        "Notified: " + Fields.spelling(each.outcome()),
                                        null)),
                        flow.followers().stream().map(each -> linked(each, "Starts next: ")))
                .toList();
    }

    private static Card linked(Triggers.After other, String relation) {
        return Card.plain(
                "flow",
                other.subscription(),
                relation + Fields.spelling(other.outcome()),
                "/subscriptions/" + other.subscription());
    }

    private List<Card> cards(FlowView.StageView stage) {
        List<Card> cards = new ArrayList<>();
        int step = 0;
        int destination = 0;
        for (FlowView.PartView part : stage.parts()) {
            boolean isStep = stage.name() == Stage.TRANSFORM && !part.type().equals("parameter");
            int place = isStep ? step++ : part.type().equals("destination") ? destination++ : -1;
            cards.add(card(
                    stage.name(), part, job == null ? Card.Progress.NONE : progress(job, stage.name(), part, place)));
        }
        return cards;
    }

    private static Card card(Stage stage, FlowView.PartView part, Card.Progress progress) {
        String outputs = part.outputs().isEmpty() ? part.type() : "→ " + Formats.commas(part.outputs());
        Card look =
                switch (stage) {
                    case EXTRACT ->
                        Card.plain(
                                Set.of("file", "http").contains(part.type()) ? "file" : "database",
                                part.name(),
                                part.inputs().get(0),
                                null);
                    case TRANSFORM ->
                        part.sql() == null
                                ? Card.plain("filter", Formats.asStep(part.name(), part.type()), outputs, null)
                                : Card.plain("query", part.name(), outputs, "/edit/queries/" + part.name());
                    case LOOKUP ->
                        Card.plain(
                                "table",
                                part.name(),
                                Formats.caption(TableKind.of(part.name())) + " table",
                                "/tables/" + part.name());
                    case PUBLISH ->
                        part.type().equals("load")
                                ? Card.plain("table", part.name(), "Reporting table", "/tables/" + part.name())
                                : Card.plain("send", part.name().split(":")[0], Formats.commas(part.outputs()), null);
                };
        return new Card(
                look.icon(),
                look.title(),
                look.detail(),
                look.href(),
                part.sql(),
                part.inputs(),
                part.outputs(),
                progress);
    }

    /** @param place among the steps, or among the destinations */
    private static Card.Progress progress(Job job, Stage stage, FlowView.PartView part, int place) {
        StageState state = job.stages().stream()
                .filter(each -> each.name() == stage)
                .map(StageReport::state)
                .findFirst()
                .orElse(StageState.PENDING);
        Stream<Long> rows;
        if (stage == Stage.EXTRACT) {
            rows = job.extracts().stream()
                    .filter(each -> each.dataset().equals(part.name()))
                    .map(ExtractReport::rows);
        } else if (stage == Stage.TRANSFORM && place >= 0) {
            rows = job.steps().stream().skip(place).limit(1).flatMap(each -> Stream.ofNullable(each.rows()));
            if (job.steps().stream().limit(place).anyMatch(earlier -> earlier.rows() == null)) {
                state = StageState.PENDING;
            }
        } else if (part.type().equals("destination")) {
            List<DeliveryReport> sent = job.deliveries().stream()
                    .filter(each -> each.destination() == place)
                    .toList();
            boolean whole = sent.stream().allMatch(each -> each.state() == DeliveryReport.State.DELIVERED);
            rows = whole ? sent.stream().map(DeliveryReport::rows) : Stream.empty();
        } else {
            rows = job.tables().stream()
                    .filter(each -> each.name().equals(part.name()))
                    .map(TableReport::rows);
        }
        return rows.reduce(Long::sum)
                .map(sum -> new Card.Progress("succeeded", Formats.counted(sum, "row")))
                .orElse(new Card.Progress(Fields.spelling(state), Formats.caption(state)));
    }
}
