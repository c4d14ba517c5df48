package dev.tieout.file.internal.xlsx;

import com.ctc.wstx.stax.WstxInputFactory;
import dev.tieout.file.internal.SheetText;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Streams the XML parts of a workbook. Names are matched without their namespace, so strict workbooks read too. */
final class WorkbookXml implements Closeable {
    /** Takes the start of each element, and may read on into it. Returns false to stop. */
    interface Visitor {
        boolean visit(XMLStreamReader xml) throws XMLStreamException;
    }

    private final WstxInputFactory factory = new WstxInputFactory();
    private final ZipFile zip;
    private final Map<String, ZipArchiveEntry> parts = new HashMap<>();

    WorkbookXml(Path file) throws IOException {
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        zip = ZipFile.builder().setPath(file).get();
        zip.getEntries().asIterator().forEachRemaining(part -> parts.put(key(part.getName()), part));
    }

    private static String key(String name) {
        return name.replace('\\', '/').replaceFirst("^/", "").toLowerCase(Locale.ROOT);
    }

    boolean has(String part) {
        return parts.containsKey(key(part));
    }

    /** Returns whether the part was read to its end. */
    boolean walk(String part, Visitor visitor) throws IOException {
        if (!has(part)) {
            throw new IOException("it has no " + part);
        }
        try (InputStream in = zip.getInputStream(parts.get(key(part)))) {
            XMLStreamReader xml = factory.createXMLStreamReader(in);
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT && !visitor.visit(xml)) {
                    return false;
                }
            }
            return true;
        } catch (XMLStreamException e) {
            throw new IOException(part + ": " + e.getMessage(), e);
        }
    }

    /** Moves to the next element within the current one, whose earlier children have been read to their ends. */
    static boolean nextChild(XMLStreamReader xml) throws XMLStreamException {
        int event = xml.next();
        while (event != XMLStreamConstants.START_ELEMENT && event != XMLStreamConstants.END_ELEMENT) {
            event = xml.next();
        }
        return event == XMLStreamConstants.START_ELEMENT;
    }

    static void skip(XMLStreamReader xml) throws XMLStreamException {
        for (int depth = 1; depth > 0; ) {
            depth += nextChild(xml) ? 1 : -1;
        }
    }

    /** Returns an attribute in any namespace, or the empty text. */
    static String attribute(XMLStreamReader xml, String name) {
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (xml.getAttributeLocalName(i).equals(name)) {
                return xml.getAttributeValue(i);
            }
        }
        return "";
    }

    /** Reads a text that may be in several runs. A phonetic reading aid is no part of it. */
    static String richText(XMLStreamReader xml) throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        for (int depth = 1; depth > 0; ) {
            if (!nextChild(xml)) {
                depth--;
            } else if (xml.getLocalName().equals("t")) {
                text.append(xml.getElementText());
            } else if (xml.getLocalName().equals("r")) {
                depth++;
            } else {
                skip(xml);
            }
        }
        return SheetText.decoded(text.toString());
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
