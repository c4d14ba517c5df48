package dev.tieout.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Workbooks as programs other than Excel write them. */
class SheetXmlTest extends FileFixture {
    private Path workbook(String settings, String rows) throws IOException {
        Path file = folder.resolve("in.xlsx");
        Map<String, String> parts = Map.of(
                "xl/workbook.xml",
                "<workbook xmlns='http://purl.oclc.org/ooxml/spreadsheetml/main' xmlns:r='r'><sheets><sheet name='S' r:id='a'/></sheets>"
                        + settings + "</workbook>",
                "xl/_rels/workbook.xml.rels",
                "<Relationships><Relationship Id='a' Target='/xl/worksheets/sheet1.xml'/></Relationships>",
                "xl/sharedStrings.xml",
                "<sst><si> <r><rPr><b/></rPr><t>大</t></r> <r><t>阪</t></r><rPh><t>オオサカ</t></rPh></si></sst>",
                "xl/styles.xml",
                "<styleSheet><numFmts><numFmt numFmtId='170' formatCode='0.0'/></numFmts><cellXfs><xf/><xf numFmtId='170'/><xf numFmtId='14'/></cellXfs>"
                        + "<dxfs><dxf><numFmt numFmtId='170' formatCode='yyyy'/></dxf></dxfs></styleSheet>",
                "xl/worksheets/sheet1.xml",
                "<worksheet><sheetData><row><c t='inlineStr'><is><t>v</t></is></c></row><row>"
                        + rows.replace("~", "</row><row>") + "</row></sheetData></worksheet>");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return file;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c t='inlineStr'> <is> <t>K1</t> </is> </c>~<c t='s'><v>0</v></c>               | TEXT K1 大阪
            <c s='1'><v>46000.5</v></c>~<c s=''><v>2</v></c>                                | NUMBER 46000.5 2.0
            <c s='2' t='d'><v>2026-02-01T00:00:00Z</v></c>~<c s='2'><v>46053</v></c>        | DATE 2026-02-01 2026-01-31
            <c><f t='shared' si='0'>LOG10(B2)</f><v>1</v></c>~<c><f t='shared' si='0'/><v>2</v></c> | NUMBER 1 2
            <c><f t='array' ref='A2'>B2</f><v>0</v></c>~<c t='str'><f>B3</f><v/></c>        | NUMBER 0
            <c t='b'><v>1</v></c>~<c t='b'><v>0</v></c>                                     | BOOLEAN true false
            """)
    void cells(String rows, String expected) throws IOException {
        assertThat(shown(TableFile.load(workbook("", rows), DEFAULTS).table(), "v"))
                .isEqualTo(expected);
    }

    @Test
    void daysMayCountFrom1904() throws IOException {
        assertThat(shown(TableFile.read(workbook("<workbookPr date1904='1'/>", "<c s='2'><v>1</v></c>")), "v"))
                .isEqualTo("DATE 1904-01-02");
    }

    @Test
    void formulasThatWereNeverComputedAreRefused() throws IOException {
        String recompute = "<calcPr fullCalcOnLoad='1'/>";
        String zero = "<c><f>1+1</f><v>0</v></c>";
        assertThatThrownBy(() -> TableFile.read(workbook(recompute, zero)))
                .hasMessageContaining("every formula holds 0");
        assertThat(TableFile.read(workbook(recompute, zero + "~<c><f>2</f><v>2</v></c>"))
                        .rowCount())
                .isEqualTo(2);
    }
}
