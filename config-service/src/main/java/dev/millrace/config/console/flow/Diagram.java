package dev.millrace.config.console.flow;

import dev.millrace.config.flow.FlowView;
import dev.millrace.model.job.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The Data Flow View with every coordinate worked out, so that its template only draws. */
public record Diagram(int width, int height, List<Band> bands, List<Box> boxes, List<String> arrows) {
    private static final int CARD_WIDTH = 184;
    private static final int CARD_HEIGHT = 72;
    private static final int COLUMN = 228;
    private static final int ROW = 96;
    private static final int MARGIN = 12;
    private static final int TOP = 40;

    public record Band(String title, int x) {}

    public record Box(Card card, int x, int y) {}

    public static Diagram of(FlowView flow, @Nullable Job job) {
        List<Lanes.Lane> lanes = new Lanes(flow, job).all();
        int rows = lanes.stream().mapToInt(lane -> lane.cards().size()).max().orElse(1);
        List<Band> bands = new ArrayList<>();
        List<Box> boxes = new ArrayList<>();
        for (Lanes.Lane lane : lanes) {
            int left = bands.size() * COLUMN;
            bands.add(new Band(lane.title(), left));
            for (int row = 0; row < lane.cards().size(); row++) {
                boxes.add(new Box(lane.cards().get(row), left + MARGIN, TOP + row * ROW));
            }
        }
        return new Diagram(
                Math.max(0, lanes.size() - 1) * COLUMN + CARD_WIDTH + 2 * MARGIN,
                TOP + (rows - 1) * ROW + CARD_HEIGHT + MARGIN,
                bands,
                boxes,
                arrows(boxes));
    }

    private static List<String> arrows(List<Box> boxes) {
        Set<String> arrows = new LinkedHashSet<>();
        Map<String, Box> makers = new HashMap<>();
        for (Box box : boxes) {
            List<Box> sources = box.card().inputs().stream()
                    .map(name -> makers.get(name.toLowerCase(Locale.ROOT)))
                    .filter(Objects::nonNull)
                    .toList();
            sources.forEach(source -> arrows.add(arrow(source, box)));
            // Triggers and notifications carry no data: they are joined to the column beside them.
            boxes.stream()
                    .filter(left -> left.x() == box.x() - COLUMN)
                    .filter(left -> sources.isEmpty() && (carriesNoData(left) || carriesNoData(box)))
                    .forEach(left -> arrows.add(arrow(left, box)));
            box.card().outputs().forEach(name -> makers.put(name.toLowerCase(Locale.ROOT), box));
        }
        return List.copyOf(arrows);
    }

    private static boolean carriesNoData(Box box) {
        return box.card().inputs().isEmpty() && box.card().outputs().isEmpty();
    }

    private static String arrow(Box from, Box to) {
        int startY = from.y() + CARD_HEIGHT / 2;
        int endY = to.y() + CARD_HEIGHT / 2;
        if (from.x() != to.x()) {
            int bend = to.x() - (COLUMN - CARD_WIDTH);
            return "M%s %s H%s C%s %s %s %s %s %s h8"
                    .formatted(
                            from.x() + CARD_WIDTH, startY, bend, bend + 22, startY, bend + 12, endY, to.x() - 8, endY);
        }
        return to.y() - from.y() == ROW
                ? "M%s %s V%s".formatted(from.x() + CARD_WIDTH / 2, from.y() + CARD_HEIGHT, to.y())
                : "M%s %s h-16 V%s h16".formatted(from.x(), startY + 16, endY - 16);
    }
}
