package dev.tieout.file.internal.xlsx;

import static dev.tieout.file.internal.xlsx.WorkbookXml.attribute;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** What a workbook holds apart from its cells: its sheets, their shared texts and their number formats. */
final class WorkbookIndex {
    record Tab(String name, String part, boolean isVisible) {}

    private record Link(String type, String part) {}

    final List<Tab> tabs = new ArrayList<>();
    final List<String> texts = new ArrayList<>();
    private final List<Integer> formatOfStyle = new ArrayList<>();
    private final Map<Integer, String> formatCodes = new HashMap<>();
    boolean countsFrom1904;
    boolean computesOnOpening;

    WorkbookIndex(WorkbookXml book) throws IOException {
        String main = part(book, links(book, ""), "officeDocument", "xl/workbook.xml")
                .orElseThrow(() -> new IOException("it is a zip archive with no workbook in it"));
        Map<String, Link> links = links(book, main);
        book.walk(main, xml -> {
            switch (xml.getLocalName()) {
                case "workbookPr" ->
                    countsFrom1904 |= attribute(xml, "date1904").matches("1|true");
                case "calcPr" ->
                    computesOnOpening = attribute(xml, "fullCalcOnLoad").matches("1|true");
                case "sheet" -> {
                    Link link = Objects.requireNonNull(links.get(attribute(xml, "id")), "a sheet has no part");
                    tabs.add(new Tab(
                            attribute(xml, "name"),
                            link.part,
                            attribute(xml, "state").matches("|visible")));
                }
                default -> {}
            }
            return true;
        });
        for (String part : part(book, links, "sharedStrings", "xl/sharedStrings.xml").stream()
                .toList()) {
            book.walk(part, xml -> !xml.getLocalName().equals("si") || texts.add(WorkbookXml.richText(xml)));
        }
        for (String part : part(book, links, "styles", "xl/styles.xml").stream().toList()) {
            book.walk(part, this::readStyles);
        }
    }

    /** Conditional formats have number formats too, under the same numbers. Those are not the cells' own. */
    private boolean readStyles(XMLStreamReader xml) throws XMLStreamException {
        String list = xml.getLocalName();
        while ((list.equals("numFmts") || list.equals("cellXfs")) && WorkbookXml.nextChild(xml)) {
            String id = attribute(xml, "numFmtId");
            if (list.equals("cellXfs")) {
                formatOfStyle.add(id.isEmpty() ? 0 : Integer.parseInt(id));
            } else {
                formatCodes.put(Integer.parseInt(id), attribute(xml, "formatCode"));
            }
            WorkbookXml.skip(xml);
        }
        return true;
    }

    int formatId(int style) {
        return style < formatOfStyle.size() ? formatOfStyle.get(style) : 0;
    }

    @Nullable
    String formatCode(int id) {
        return formatCodes.get(id);
    }

    private static Optional<String> part(WorkbookXml book, Map<String, Link> links, String type, String usual) {
        return Stream.concat(
                        links.values().stream()
                                .filter(link -> link.type.endsWith("/" + type))
                                .map(Link::part),
                        Stream.of(usual))
                .filter(book::has)
                .findFirst();
    }

    private static Map<String, Link> links(WorkbookXml book, String owner) throws IOException {
        String folder = owner.substring(0, owner.lastIndexOf('/') + 1);
        String part = folder + "_rels/" + owner.substring(folder.length()) + ".rels";
        Map<String, Link> links = new LinkedHashMap<>();
        if (book.has(part)) {
            book.walk(part, xml -> {
                String target = attribute(xml, "Target");
                String path =
                        FilenameUtils.normalize(target.startsWith("/") ? target.substring(1) : folder + target, true);
                links.put(attribute(xml, "Id"), new Link(attribute(xml, "Type"), String.valueOf(path)));
                return true;
            });
        }
        return links;
    }
}
