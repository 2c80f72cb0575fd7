package dev.millrace.extract.file.format;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One XML file of a workbook, read from start to end. Names count without their namespace, which differs by edition. */
final class XmlPart implements AutoCloseable {
    private static final XMLInputFactory XML = new InputFactoryImpl();
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final Pattern HALF_CHARACTER = Pattern.compile("\\p{Cs}");

    private final InputStream in;
    private final XMLStreamReader xml;
    private int depth;

    /** Stands on the root element, whose depth is 1. */
    XmlPart(InputStream in) throws XMLStreamException {
        this.in = in;
        xml = XML.createXMLStreamReader(in);
        nextChild(0);
    }

    /** Goes to the next element directly within the one at that depth, or to that one's end. */
    boolean nextChild(int parent) throws XMLStreamException {
        while (depth >= parent && xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
            } else if (event == XMLStreamConstants.START_ELEMENT && ++depth == parent + 1) {
                return true;
            }
        }
        return false;
    }

    boolean nextChild(int parent, String name) throws XMLStreamException {
        while (nextChild(parent)) {
            if (name().equals(name)) {
                return true;
            }
        }
        return false;
    }

    String name() {
        return xml.getLocalName();
    }

    /** Empty if the element lacks it. */
    String attribute(String name) {
        for (int index = 0; index < xml.getAttributeCount(); index++) {
            if (xml.getAttributeLocalName(index).equals(name)) {
                return xml.getAttributeValue(index);
            }
        }
        return "";
    }

    boolean isSet(String attribute) {
        return attribute(attribute).matches("1|true");
    }

    /** The element's own text. A workbook writes what XML can't hold as {@code _x000D_}. */
    String text() throws XMLStreamException {
        String text = xml.getElementText();
        depth--;
        if (!text.contains("_x")) {
            return text;
        }
        String plain = ESCAPE.matcher(text)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
        return HALF_CHARACTER.matcher(plain).replaceAll(String.valueOf(Text.UNDECODABLE));
    }

    /** The text of a string that may come in runs, without the hints on how to pronounce it. */
    String richText() throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        int string = depth;
        while (nextChild(string)) {
            if (name().equals("t")) {
                text.append(text());
            } else if (name().equals("r")) {
                text.append(richText());
            }
        }
        return text.toString();
    }

    /** Reads to the end, where the archive compares the checksum. */
    void finish() throws XMLStreamException {
        while (xml.hasNext()) {
            xml.next();
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
