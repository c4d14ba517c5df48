package dev.tieout.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.function.Consumer;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest extends FileFixture {
    private Path workbook(Consumer<Workbook> content) throws IOException {
        Path file = folder.resolve("in.XLSX");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook workbook = new Workbook(out, "Test", null)) {
            content.accept(workbook);
        }
        return file;
    }

    private Path column(Consumer<Worksheet> cells) throws IOException {
        return workbook(book -> {
            Worksheet sheet = book.newWorksheet("Data");
            sheet.value(0, 0, "v");
            cells.accept(sheet);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            8812.0              | General                  | NUMBER 8812
            0.30000000000000004 | General                  | NUMBER 0.3
            1.234               | General                  | NUMBER 1.234
            1.23456789012345E14 | 0                        | NUMBER 123456789012345
            12.345              | 0.00                     | NUMBER 12.345
            -5                  | #,##0.00;[Red](#,##0.00) | NUMBER -5
            -5.5                | [$€-407] #,##0.00        | NUMBER -5.5
            5                   | 0 "days"                 | NUMBER 5
            7                   | 000                      | TEXT 007
            46053               | dd/mm/yyyy               | DATE 2026-01-31
            46053               | [$-409]mmm\\-yy;@        | DATE 2026-01-31
            46053.104166666664  | dd/mm/yyyy               | TIMESTAMP_NTZ 2026-01-31T02:30:00
            0.5                 | h:mm                     | TEXT 12:00:00
            """)
    void numbersAreReadAsExcelMeansThem(BigDecimal stored, String format, String expected) throws IOException {
        Path file = column(sheet -> {
            sheet.value(1, 0, stored);
            sheet.style(1, 0).format(format).set();
        });
        assertThat(shown(TableFile.load(file, DEFAULTS).table(), "v")).isEqualTo(expected);
    }

    @Test
    void typedNumbersAndTypedInTextShareAColumn() throws IOException {
        Path file = column(sheet -> {
            sheet.value(1, 0, new BigDecimal("1.234"));
            sheet.value(2, 0, "1.234");
            sheet.value(3, 0, "2,5");
        });
        assertThat(shown(TableFile.read(file), "v")).isEqualTo("NUMBER 1.234 1234.000 2.500");
    }

    @Test
    void twoCurrencyFormatsAreRefused() throws IOException {
        Path file = column(sheet -> {
            sheet.value(1, 0, 1);
            sheet.style(1, 0).format("\"$\"#,##0.00").set();
            sheet.value(2, 0, 2);
            sheet.style(2, 0).format("#,##0.00 [$€-1]").set();
        });
        assertThatThrownBy(() -> TableFile.read(file))
                .hasMessageContainingAll("sheet \"Data\", row 3, column \"v\"", "another currency");
    }

    @Test
    void aFormulaWithoutItsResultIsNotNull() throws IOException {
        Path file = column(sheet -> sheet.formula(1, 0, "1+1"));
        assertThatThrownBy(() -> TableFile.read(file)).hasMessageContaining("cell A2 holds the formula \"=1+1\"");
    }

    @Test
    void aDressedUpWorkbookReadsLikeTheCleanFile() throws IOException {
        Path file = workbook(book -> {
            book.newWorksheet("Cover").value(0, 0, "Prepared for the audit");
            Worksheet sheet = book.newWorksheet("Ledger");
            sheet.value(0, 1, "Ledger, January");
            sheet.value(2, 1, "Ref");
            sheet.value(2, 2, "Issued");
            sheet.value(2, 3, "Gross");
            sheet.value(3, 1, "A-1");
            sheet.value(3, 2, LocalDate.of(2026, 1, 5));
            sheet.style(3, 2).format("d-mmm-yy").set();
            sheet.value(3, 3, 1234.5);
            sheet.value(5, 1, "A-2");
            sheet.value(5, 2, "17/01/2026");
            sheet.value(5, 3, "(20.00)");
            sheet.value(6, 1, "Total");
            sheet.value(6, 3, 1214.5);
        });
        Table clean = load("Ref,Issued,Gross\nA-1,2026-01-05,1234.5\nA-2,2026-01-17,-20")
                .table();
        ReadResult result = TableFile.load(file, DEFAULTS);
        assertThat(result.table()).isEqualTo(clean);
        assertThat(String.join("\n", result.notices()))
                .contains("not \"Cover\"", "row 1, above the header", "row 7, a footer");
        assertThat(TableFile.read(file, DEFAULTS.sheet("cover")).columnNames())
                .containsExactly("Prepared for the audit");
        assertThatThrownBy(() -> TableFile.read(file, DEFAULTS.sheet("Bank")))
                .hasMessageContaining("no sheet \"Bank\". Its sheets are \"Cover\", \"Ledger\"");
    }

    @Test
    void aCutWorkbookIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(column(sheet -> sheet.value(1, 0, 1)));
        assertThatThrownBy(() -> TableFile.read(file(Arrays.copyOf(whole, whole.length / 2))))
                .hasMessageContaining("cannot be read as an XLSX workbook");
    }
}
