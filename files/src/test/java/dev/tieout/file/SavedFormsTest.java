package dev.tieout.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavedFormsTest extends FileFixture {
    private static final String CLEAN = """
            Ref,Customer,Issued,Gross
            A-1,José Müller,2026-01-05,1234.50
            A-2,Globex,2026-01-17,-20.00
            A-3,,2026-02-03,99.95
            """;

    static Stream<String> formsWithoutNotices() {
        return Stream.of(
                CLEAN.replace(',', ';'),
                CLEAN.replace(',', '\t'),
                CLEAN.replace(',', '|'),
                CLEAN.replace(',', ';').replace('.', ','),
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.strip(),
                CLEAN + "\n\n,,,\n",
                "\n\n" + CLEAN,
                "sep=;\r\n" + CLEAN.replace(',', ';'),
                CLEAN.replace(",", ", "),
                CLEAN.replace("\n", ",\n"),
                CLEAN.replaceAll("(?m)^(?=.)", ","),
                CLEAN.replace(",", "\",\"").replaceAll("(?m)^(.+)$", "\"$1\""),
                CLEAN.replace("Gross", " Gross "),
                CLEAN.replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", "$3/$2/$1"),
                CLEAN.replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", "$2/$3/$1"),
                CLEAN.replace("1234.50", "\"1,234.50\"").replace("-20.00", "(20.00)"));
    }

    @ParameterizedTest
    @MethodSource
    void formsWithoutNotices(String form) {
        assertThat(load(form)).isEqualTo(load(CLEAN)).returns(List.of(), ReadResult::notices);
    }

    static Stream<List<String>> skippedRowsAreReported() {
        return Stream.of(
                List.of("Sales ledger\n\n" + CLEAN, "skipped row 1, above the header: \"Sales ledger\"."),
                List.of("Sales,,,\nAccount:,12,,\n" + CLEAN, "skipped row 2, above the header: \"Account:, 12\"."),
                List.of("Sales, January\n" + CLEAN.replace(',', ';'), "skipped row 1"),
                List.of("Who,,What,\n" + CLEAN, "skipped row 1"),
                List.of(CLEAN.replace("A-1", ",,,$\nA-1"), "skipped row 2, units below the header: \"$\"."),
                List.of(CLEAN.replace("A-1", ",,(yyyy-mm-dd),EUR\nA-1"), "skipped row 2, units"),
                List.of(CLEAN.replace("A-1", "-,,\u2013,$\nA-1"), "skipped row 2, units"),
                List.of("Sales\n" + CLEAN.replace("A-1", ",,,[%]\nA-1"), "skipped row 3, units"),
                List.of(CLEAN + "Total,,,1314.45\n", "skipped row 5, a footer: \"Total, 1314.45\"."),
                List.of(CLEAN + ",,TOTAL:,\"1,314.45\"\n\nPrinted on Monday\n", "skipped row 7, a footer"),
                List.of(CLEAN + "\nFor internal use\n", "skipped row 6, a footer"),
                List.of(CLEAN.replace("A-2", "\n , ,,\nA-2"), "skipped row 3 and 1 more: empty."),
                List.of(CLEAN.replace("A-3", "Ref,Customer,Issued,Gross\nA-3"), "skipped row 4: the header again."));
    }

    @ParameterizedTest
    @MethodSource
    void skippedRowsAreReported(List<String> formAndNotice) {
        ReadResult result = load(formAndNotice.get(0));
        assertThat(result.table()).isEqualTo(load(CLEAN).table());
        assertThat(result.notices()).anyMatch(notice -> notice.contains("in.csv: " + formAndNotice.get(1)));
    }

    @ParameterizedTest
    @ValueSource(strings = {",,EUR", "A-0,EUR,", ",pending,", ",(5),", "A-0,N/A,", ",-,EUR"})
    void aFirstRowThatMayBeDataIsNotTakenForUnits(String row) {
        assertThat(load("Ref,Sum,Currency\n" + row + "\nA-1,1,EUR\nA-2,2,USD\n")
                        .table()
                        .rowCount())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "windows-1252"})
    void encodings(String charset) {
        Table clean = load(CLEAN).table();
        boolean unicode = charset.startsWith("UTF");
        byte[] saved = ((unicode ? "\uFEFF" : "") + CLEAN).getBytes(Charset.forName(charset));
        ReadResult result = TableFile.load(file(saved), DEFAULTS);
        assertThat(result.table()).isEqualTo(clean);
        assertThat(result.notices()).hasSize(unicode ? 0 : 1);
    }

    @Test
    void aCharsetThatIsOnlyGuessedMustBeConfirmed() {
        Charset cyrillic = Charset.forName("windows-1251");
        Path file = file("id,name\n1,ООО Ромашка оплата по счету\n".getBytes(cyrillic));
        assertThatThrownBy(() -> TableFile.read(file)).hasMessageContaining("--charset WINDOWS-1251");
        assertThat(TableFile.read(file, DEFAULTS.charset(cyrillic)).value(0, "name"))
                .isEqualTo("ООО Ромашка оплата по счету");
        assertThatThrownBy(() -> TableFile.read(file, DEFAULTS.charset(StandardCharsets.UTF_8)))
                .hasMessageContaining("not UTF-8 text");
    }

    @Test
    void theWholeFileDecidesCharsetAndType() {
        String rows = "id,name\n" + "10,x\n".repeat(50_000) + "007,José\n";
        Table table = TableFile.load(file(rows.getBytes(StandardCharsets.ISO_8859_1)), DEFAULTS)
                .table();
        assertThat(List.of(table.value(0, "id"), table.value(50_000, "id"), table.value(50_000, "name")))
                .containsExactly("10", "007", "José");
        ReadResult splitCharacters = load("id,name\n" + "1,€€€€€\n".repeat(50_000));
        assertThat(splitCharacters.notices()).isEmpty();
        assertThat(splitCharacters.table().value(49_999, "name")).isEqualTo("€€€€€");
    }

    @Test
    void aByteOrderMarkDoesNotHideTheHeader() {
        Table table = load("\uFEFFid;amt\n1;2,50\n").table();
        assertThat(table.columnNames()).containsExactly("id", "amt");
        assertThat(shown(table, "amt")).isEqualTo("NUMBER 2.50");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            amount~1,50~2,75                    # amount # NUMBER 1.50 2.75
            name~a~b;c~d~e~f~g                  # name   # TEXT a b;c d e f g
            k,v~INV1 ,1~ INV2,2                 # k      # `TEXT INV1   INV2`
            k,v~"a~b",1~"c ""d""\",2            # v      # NUMBER 1 2
            k,v~5" pipe,1                       # k      # TEXT 5" pipe
            Account,2025,2026~Cash,1,2          # 2026   # NUMBER 2
            ,a,b~0,x,1~1,y,2                    # Column 1 # NUMBER 0 1
            a,a~1,2                             # a_2    # NUMBER 2
            k,v~Cher,1~John Smith,              # k      # TEXT Cher John Smith
            k,d,v~a,2026-01-01,1~Total,2026-01-02,1 # k  # TEXT a Total
            k,v,w~a,1,2~b,3                     # w      # NUMBER 2 null
            k,v                                 # v      # `TEXT `
            """)
    void shapes(String lines, String column, String expected) {
        assertThat(shown(load(lines.replace('~', '\n')).table(), column)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            A-1,10.5~A-2,3                 # AMBIGUOUS_FILE # --header-row 0
            Account,Main~~Ref,Sum~a,1~b,2  # AMBIGUOUS_FILE # --header-row 3
            k,v~Shell,5~Total,7            # AMBIGUOUS_FILE # row 3: "Total, 7" looks like a total
            k,v,n~Shell,5,1~Total,7,1      # AMBIGUOUS_FILE # --footer-rows 0
            What,How~Day,Sum~2026-01-01,1  # AMBIGUOUS_FILE # --header-row 2
            a,b;c~d,e;f                    # AMBIGUOUS_FILE # --separator ';'
            k,v~a,1~b,2,50~c,3~d,4         # FILE_ERROR     # row 3: it has 3 cells and the table 2 columns, so "50"
            k,v~a,1,50~b,2,50              # FILE_ERROR     # row 2: it has 3 cells
            k,v~a,1~"b,2~c,3               # FILE_ERROR     # row 3: cell 1 opens a quote that is never closed
            k,v~"a"b,1                     # FILE_ERROR     # row 2: cell 1 has text after its closing quote
            ~                              # FILE_ERROR     # it is empty
            PAR1                           # FILE_ERROR     # Parquet
            """)
    void refusals(String lines, Code code, String message) {
        assertThat(refusal(lines.replace('~', '\n'), DEFAULTS))
                .returns(code, TieoutException::code)
                .hasMessageContainingAll("in.csv", message);
    }

    @Test
    void optionsSettleTheShape() {
        String total = "k,v\nShell,5\nTotal,7\n";
        assertThat(shown(load(total, DEFAULTS.footerRows(0)).table(), "v")).isEqualTo("NUMBER 5 7");
        assertThat(shown(load(total, DEFAULTS.footerRows(1)).table(), "v")).isEqualTo("NUMBER 5");
        assertThat(shown(load("a,1\nb,2", DEFAULTS.headerRow(0)).table(), "Column 2"))
                .isEqualTo("NUMBER 1 2");
        assertThat(load("x,y\n\nk,v\na,1", DEFAULTS.headerRow(3)).table().columnNames())
                .containsExactly("k", "v");
        assertThat(load("k:v\na:1", DEFAULTS.separator(':')).table().columnNames())
                .containsExactly("k", "v");
        assertThat(refusal(total, DEFAULTS.footerRows(3))).hasMessageContaining("only 2");
        assertThat(refusal(total, DEFAULTS.headerRow(9))).hasMessageContaining("row 9");
    }

    @Test
    void plainReadLogsItsNotices() {
        List<String> logged = new ArrayList<>();
        Logger logger = Logger.getLogger("dev.tieout.file");
        logger.setFilter(entry -> !logged.add(entry.getLevel() + " " + entry.getMessage()));
        try {
            TableFile.read(file("It's {0}\n" + CLEAN));
        } finally {
            logger.setFilter(null);
        }
        assertThat(logged).singleElement().asString().startsWith("WARNING").endsWith("\"It's {0}\".");
    }

    @Test
    void readsSeveralFilesAndFromAnArchive() throws IOException {
        Path large = file("n\n" + "1\n".repeat(200_000));
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
            Path inside = Files.writeString(zip.getPath("b.csv"), CLEAN);
            assertThat(TableFile.readAll(large, inside))
                    .extracting(Table::rowCount)
                    .containsExactly(200_000, 3);
        }
        assertThatThrownBy(() -> TableFile.readAll(large, folder.resolve("absent.csv")))
                .hasMessageContaining("absent.csv: there is no such file");
    }

    @Test
    void anInterruptCancels() {
        Path large = file("n\n" + "1\n".repeat(200_000));
        RunOptions run = RunOptions.defaults()
                .withProgress(progress -> Thread.currentThread().interrupt());
        assertThatThrownBy(() -> TableFile.loadAll(List.of(large), List.of(DEFAULTS), run))
                .isInstanceOfSatisfying(
                        TieoutException.class, e -> assertThat(e.code()).isEqualTo(Code.CANCELLED));
        assertThat(Thread.interrupted()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "```csv\n%s```\n",
                "```\n%s```",
                "\n~~~ csv\n%s~~~\n\n",
                "````csv\r\n%s\r\n  ````\r\n",
                "```csv\n%s"
            })
    void aMarkdownFenceIsNoRow(String form) {
        for (String clean : List.of(CLEAN, "Amount\n1.50\n2.50\n", "Ref;Amount\nA;1,50\nTotal;1,50\n")) {
            assertThat(load(form.replace("%s", clean)).table())
                    .isEqualTo(load(clean).table());
        }
    }

    @Test
    void textAroundAMarkdownFenceIsReportedAndFenceMarksInCellsAreData() {
        ReadResult titled = load("Here is the list:\n\n```csv\n" + CLEAN + "```\n");
        assertThat(titled.table()).isEqualTo(load(CLEAN).table());
        assertThat(titled.notices()).first().asString().contains("Here is the list:");
        assertThat(load("```\nA,B\n1,2\n```\nAnything else?\n").table().rowCount())
                .isOne();
        assertThat(shown(load("A,B\n```,1\n\"x\n```\",2\n").table(), "A")).isEqualTo("TEXT ``` x\n```");
        assertThat(shown(load("A\nw\n```\nx\n").table(), "A")).isEqualTo("TEXT w ``` x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"A,B\nx,1\n%s\n", "```\nA,B\nx,1\n%s\n```\n", "```\nA\nx\n%s\n", "~~~\nA\nx\n%s\n~~~"})
    void aLoneCellThatOnlyStartsLikeAFenceIsData(String form) {
        for (String cell : List.of("~~~ INV-7", "```INV-7")) {
            assertThat(shown(load(form.replace("%s", cell)).table(), "A")).isEqualTo("TEXT x " + cell);
        }
    }

    @Test
    void optionsPrintAsTheCallsThatMadeThem() {
        assertThat(DEFAULTS.headerRow(3)
                        .columnType("Ref", ColumnType.TEXT)
                        .separator('\t')
                        .shared())
                .hasToString("ReadOptions.defaults().headerRow(3).columnType(\"Ref\", TEXT).separator('\\t').shared()");
    }
}
