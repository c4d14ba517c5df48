package dev.tieout.statement.internal;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxEOFException;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.tieout.file.FileInput;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.text.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Streams camt.052, camt.053 and camt.054 of any version, and keeps one entry at a time. */
final class CamtReader {
    private static final Set<String> STATEMENTS = Set.of("Stmt", "Rpt", "Ntfctn");
    private static final int LONGEST_TEXT = 1 << 20;

    private final FileStatements statements;
    private final StatementValues values;
    private final CamtEntries entries;
    private @Nullable OpenStatement open;

    CamtReader(FileStatements statements) {
        this.statements = statements;
        this.values = new StatementValues(statements);
        this.entries = new CamtEntries(values);
    }

    void read(FileInput file) throws IOException {
        WstxInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        factory.getConfig().doParseLazily(false);
        factory.getConfig().setMaxTextLength(LONGEST_TEXT);
        // Some banks put the documents of several days into one file.
        factory.getConfig().setInputParsingMode(WstxInputProperties.PARSING_MODE_DOCUMENTS);
        try (InputStream in = file.open()) {
            walk(factory.createXMLStreamReader(
                    in, file.options().encoding().map(Charset::name).orElse(null)));
        } catch (WstxEOFException e) {
            throw statements.cutOff("its XML does not end");
        } catch (XMLStreamException e) {
            String reason = Wording.printable(
                    String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
            throw file.error(
                    Code.FILE_ERROR,
                    "its XML is damaged or cut off"
                            + (e.getLocation() == null
                                    ? ""
                                    : " in line " + e.getLocation().getLineNumber()) + ": \"" + reason + "\".");
        }
    }

    private void walk(XMLStreamReader xml) throws XMLStreamException {
        MarkupNode node = MarkupNode.root();
        while (xml.hasNext()) {
            switch (xml.next()) {
                case XMLStreamConstants.START_ELEMENT -> {
                    node = node.open(xml.getLocalName(), xml.getLocation().getLineNumber());
                    node.currency = xml.getAttributeValue(null, "Ccy");
                }
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> {
                    if (!xml.isWhiteSpace()) {
                        node.text = node.text == null
                                ? xml.getText().strip()
                                : node.text + xml.getText().strip();
                    }
                }
                case XMLStreamConstants.END_ELEMENT -> node = node.close(this::usesUp);
                case XMLStreamConstants.DTD ->
                    throw statements.error(
                            xml.getLocation().getLineNumber(), "it has a DTD, which no camt statement has.");
                default -> {}
            }
        }
    }

    private boolean usesUp(MarkupNode node) {
        if (node.name.equals("TxDtls") && node.parent().parent().name.equals("Ntry")) {
            entries.addDetail(node);
        } else if (node.name.equals("Ntry")) {
            if (!isStatement(node.parent())) {
                throw statements.error(node.line, "an entry stands outside a statement.");
            }
            OpenStatement statement = statement(node.parent());
            entries.rowsOf(node).forEach(entry -> statements.add(statement, entry));
        } else if (isStatement(node)) {
            OpenStatement statement = statement(node);
            new CamtBalances(values, node).giveTo(statement);
            statements.end(statement);
            open = null;
        } else {
            return false;
        }
        return true;
    }

    private static boolean isStatement(MarkupNode node) {
        return STATEMENTS.contains(node.name) && node.parent().name.startsWith("BkToCstmr");
    }

    private OpenStatement statement(MarkupNode node) {
        if (open == null) {
            open = new OpenStatement(node.line);
            open.account = CamtEntries.account(node.at("Acct"));
            open.currency =
                    node.text("Acct", "Ccy") != null ? node.text("Acct", "Ccy") : node.at("Bal", "Amt").currency;
        }
        return open;
    }
}
