package dev.tieout.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.table.Table;
import dev.tieout.testing.ExternalData;
import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files of kinds that were once misread, with the right count and total. */
class ExternalCasesTest {
    private static Table read(String name, ReadOptions options) {
        return TableFile.load(ExternalData.path("cases/files/" + name), options).table();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            metadata-line.csv,        Umsatz,  2, 30.50
            total-other-label.csv,    Amount,  2, -35
            total-no-label.csv,       Amount,  3, 400
            subtotals.csv,            Amount,  4, 33
            balance-rows.csv,         Amount,  2, 60
            balance-row.csv,          Credit,  2, 45
            disclaimer.csv,           Amount,  2, -35
            amount-dr-cr.csv,         Amount,  2, 292
            amount-currency-word.csv, Outflow, 2, 410.50
            amount-zero-padded.csv,   Amount,  2, 133.45
            conditional-format.xlsx,  Amount,  1, 45000.5
            formula-empty-result.xlsx, Amount, 2, 3
            formula-filled-down.xlsx, Amount,  2, 3
            iso-date-cells.xlsx,      Amount,  2, 30
            strict.xlsx,              Amount,  2, -1210
            empty-style.xlsx,         Amount,  2, -1210
            """)
    void countAndTotal(String name, String column, int count, BigDecimal total) {
        Table table = read(name, ReadOptions.defaults());
        assertThat(table.rowCount()).isEqualTo(count);
        assertThat(table.sum(column)).isEqualByComparingTo(total);
    }

    @ParameterizedTest
    @CsvSource({"semicolons-no-header.csv, 295.50", "semicolons-comma-in-text.csv, 293.30"})
    void withoutAHeader(String name, BigDecimal total) {
        assertThat(read(name, ReadOptions.defaults().headerRow(0)).sum("Column 3"))
                .isEqualByComparingTo(total);
    }
}
