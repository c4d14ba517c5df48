package dev.tieout.statement.internal;

import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Splits OFX into elements. Version 1 is SGML, whose values have no end tags, and banks write that under the header of
 * version 2 too, with bare ampersands and empty values. No XML parser reads that.
 */
final class OfxMarkup {
    private static final Pattern NAME = Pattern.compile("/?[A-Za-z][\\w.]*\\s*/?");
    /** The elements that hold others and whose meaning matters. Any other is a value, or is passed through. */
    private static final Set<String> AGGREGATES = Set.of(
            "OFX",
            "STATUS",
            "STMTRS",
            "CCSTMTRS",
            "INVSTMTRS",
            "STMTTRN",
            "STMTTRNP",
            "BANKACCTFROM",
            "CCACCTFROM",
            "BANKACCTTO",
            "CCACCTTO",
            "PAYEE",
            "CURRENCY",
            "ORIGCURRENCY",
            "LEDGERBAL",
            "AVAILBAL");

    private static final String CDATA = "![CDATA[";
    private static final int LONGEST = 1 << 20;

    private final FileStatements statements;
    private final Reader in;
    private final Predicate<MarkupNode> usesUp;
    private final char[] buffer = new char[1 << 14];
    private final StringBuilder value = new StringBuilder();
    private MarkupNode aggregate = MarkupNode.root();
    private @Nullable MarkupNode leaf;
    private int at;
    private int end;
    private int line = 1;
    private boolean ended;

    OfxMarkup(FileStatements statements, Reader in, Predicate<MarkupNode> usesUp) {
        this.statements = statements;
        this.in = in;
        this.usesUp = usesUp;
    }

    void read() throws IOException {
        StringBuilder text = new StringBuilder();
        StringBuilder tag = new StringBuilder();
        boolean inTag = false;
        for (int c = next(); c >= 0; c = next()) {
            if (!inTag) {
                inTag = c == '<';
                if (!inTag) {
                    text.append((char) c);
                }
            } else if (c == '<' && !startsWith(tag, "!")) {
                text.append('<').append(tag);
                tag.setLength(0);
            } else if (c != '>' || isUnfinished(tag)) {
                tag.append((char) c);
            } else {
                value.append(
                        text.indexOf("&") < 0
                                ? text
                                : StringEscapeUtils.unescapeXml(text.toString()).replace("&nbsp;", " "));
                take(tag.toString());
                text.setLength(0);
                tag.setLength(0);
                inTag = false;
            }
            if (text.length() + tag.length() + value.length() > LONGEST) {
                throw statements.error(line, "a value is longer than any statement's.");
            }
        }
        if (!ended || aggregate.exists()) {
            throw statements.cutOff("it does not end with </OFX>");
        }
    }

    private int next() throws IOException {
        if (at == end) {
            at = 0;
            end = in.read(buffer);
        }
        if (end < 0) {
            return -1;
        }
        line += buffer[at] == '\n' ? 1 : 0;
        return buffer[at++];
    }

    private static boolean isUnfinished(StringBuilder tag) {
        String closer = startsWith(tag, CDATA) ? "]]" : startsWith(tag, "!--") ? "--" : "";
        return tag.indexOf(closer, tag.length() - closer.length()) < 0;
    }

    private static boolean startsWith(StringBuilder tag, String start) {
        return tag.lastIndexOf(start, 0) == 0;
    }

    private void take(String tag) {
        if (tag.startsWith(CDATA)) {
            value.append(tag, CDATA.length(), tag.length() - 2);
        } else if (NAME.matcher(tag).matches()) {
            endLeaf();
            String name = tag.replace("/", "").strip().toUpperCase(Locale.ROOT);
            if (tag.startsWith("/") && AGGREGATES.contains(name)) {
                close(name);
            } else if (!tag.contains("/")) {
                open(name);
            }
        } else if (!tag.startsWith("!") && !tag.startsWith("?")) {
            value.append('<').append(tag).append('>');
        } else if (tag.startsWith("!DOCTYPE") && tag.contains("[")) {
            throw statements.error(line, "it has a DTD, which no OFX statement has.");
        }
    }

    private void open(String name) {
        if (!AGGREGATES.contains(name)) {
            leaf = aggregate.open(name, line);
            return;
        }
        if (name.equals(aggregate.name)) {
            throw statements.error(
                    line, "<" + name + "> starts before the one in line " + aggregate.line + " has ended.");
        }
        aggregate = aggregate.open(name, line);
    }

    private void close(String name) {
        // Some banks write <CURRENCY>EUR as a value.
        while (!name.equals(aggregate.name) && aggregate.name.matches("(ORIG)?CURRENCY|PAYEE")) {
            List<MarkupNode> inside = aggregate.children;
            aggregate = aggregate.close(usesUp);
            aggregate.children.addAll(inside);
        }
        if (!name.equals(aggregate.name)) {
            throw statements.error(
                    line, "</" + name + "> does not end <" + aggregate.name + "> of line " + aggregate.line + ".");
        }
        ended = name.equals("OFX");
        aggregate = aggregate.close(usesUp);
    }

    private void endLeaf() {
        String text = value.toString().strip();
        if (leaf != null && !text.isEmpty()) {
            leaf.text = text;
            leaf.close(usesUp);
        }
        leaf = null;
        value.setLength(0);
    }
}
