package dev.millrace.extract.file.format;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.io.FilenameUtils;

/** What the sheets of an xlsx file share: their list, the styles and the table of texts. */
final class Workbook {
    private final ZipArchive zip;
    private final Map<String, ZipArchiveEntry> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Link> links;
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<CellFormat> styles = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();
    private boolean from1904;
    private boolean awaitsCalculation;

    record Sheet(String name, boolean visible, String part) {}

    private record Link(String id, String type, String part) {}

    Workbook(ZipArchive zip) throws IOException, XMLStreamException {
        this.zip = zip;
        zip.entries().forEach(entry -> parts.put(FilenameUtils.separatorsToUnix(entry.getName()), entry));
        String main = find(linksOf(""), "officeDocument").orElseThrow(() -> new IOException("it holds no workbook"));
        links = linksOf(main);
        readSheets(main);
        Optional<String> stylesPart = linked("styles");
        if (stylesPart.isPresent()) {
            readStyles(stylesPart.get());
        }
    }

    /** Those with cells, and not those that are a chart. */
    List<Sheet> sheets() {
        return sheets;
    }

    long bytesOfTexts() {
        return linked("sharedStrings")
                .map(parts::get)
                .map(ZipArchiveEntry::getSize)
                .orElse(0L);
    }

    /** Takes the table of texts into memory. */
    void readTexts() throws IOException, XMLStreamException {
        Optional<String> part = linked("sharedStrings");
        if (part.isPresent()) {
            try (XmlPart xml = open(part.get())) {
                while (xml.nextChild(1, "si")) {
                    texts.add(xml.richText());
                }
                xml.finish();
            }
        }
    }

    String text(int index) {
        return texts.get(index);
    }

    CellFormat style(int index) {
        return index < styles.size() ? styles.get(index) : CellFormat.GENERAL;
    }

    /** Whether its writer asks the program that opens it to calculate the formulas. */
    boolean awaitsCalculation() {
        return awaitsCalculation;
    }

    XmlPart open(String part) throws IOException, XMLStreamException {
        ZipArchiveEntry entry = parts.get(part);
        if (entry == null) {
            throw new IOException("it lacks " + part);
        }
        return new XmlPart(zip.read(entry));
    }

    private Optional<String> linked(String type) {
        return find(links, type).filter(parts::containsKey);
    }

    private static Optional<String> find(List<Link> links, String type) {
        return links.stream()
                .filter(link -> link.type().equals(type))
                .map(Link::part)
                .findFirst();
    }

    private List<Link> linksOf(String part) throws IOException, XMLStreamException {
        String folder = FilenameUtils.getPath(part);
        List<Link> found = new ArrayList<>();
        try (XmlPart xml = open(folder + "_rels/" + FilenameUtils.getName(part) + ".rels")) {
            while (xml.nextChild(1)) {
                String target = xml.attribute("Target");
                String path =
                        FilenameUtils.normalize(target.startsWith("/") ? target.substring(1) : folder + target, true);
                found.add(new Link(
                        xml.attribute("Id"),
                        FilenameUtils.getName(xml.attribute("Type")),
                        requireNonNullElse(path, target)));
            }
            xml.finish();
        }
        return found;
    }

    private void readSheets(String main) throws IOException, XMLStreamException {
        try (XmlPart xml = open(main)) {
            while (xml.nextChild(1)) {
                switch (xml.name()) {
                    case "workbookPr" -> from1904 |= xml.isSet("date1904");
                    case "calcPr" -> awaitsCalculation = xml.isSet("fullCalcOnLoad");
                    case "sheets" -> {
                        while (xml.nextChild(2, "sheet")) {
                            addSheet(xml);
                        }
                    }
                    default -> {}
                }
            }
            xml.finish();
        }
    }

    private void addSheet(XmlPart xml) {
        List<Link> own = links.stream()
                .filter(link -> link.id().equals(xml.attribute("id")))
                .toList();
        find(own, "worksheet")
                .ifPresent(part -> sheets.add(
                        new Sheet(xml.attribute("name"), !xml.attribute("state").matches("hidden|veryHidden"), part)));
    }

    private void readStyles(String part) throws IOException, XMLStreamException {
        Map<String, String> codes = new HashMap<>();
        List<String> ids = new ArrayList<>();
        try (XmlPart xml = open(part)) {
            while (xml.nextChild(1)) {
                String list = xml.name();
                while (xml.nextChild(2)) {
                    if (list.equals("numFmts")) {
                        codes.put(xml.attribute("numFmtId"), xml.attribute("formatCode"));
                    } else if (list.equals("cellXfs")) {
                        ids.add(xml.attribute("numFmtId"));
                    }
                }
            }
            xml.finish();
        }
        Map<String, CellFormat> formats = new HashMap<>();
        for (String id : ids) {
            styles.add(formats.computeIfAbsent(
                    id, key -> new CellFormat(codes.getOrDefault(id, CellFormat.builtIn(id)), from1904)));
        }
    }
}
