package dev.tieout.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.file.ReadOptions;
import dev.tieout.file.TableFile;
import dev.tieout.table.Table;
import dev.tieout.testing.ExternalData;
import java.math.BigDecimal;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The counts and totals were worked out by a script that shares nothing with the readers. */
class PublicStatementsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            bai2/sample1.txt, 17, 0
            bai2/sample2.txt, 4, 309500
            bai2/sample4-continuations-newline-delimited.txt, 17, -307483.24
            camt/camt052.v2.xml, 1, -200000
            camt/camt052.v8.xml, 1, -200000
            camt/camt053.v2.all-balance-types.xml, 1, 8.850
            camt/camt053.v2.five.decimals.xml, 1, 8.850
            camt/camt053.v2.minimal.xml, 1, 8.85
            camt/camt053.v2.multi.statement.xml, 2, 1.85
            camt/camt053.v3.xml, 1, 8.85
            camt/camt053.v4.xml, 1, 8.85
            camt/camt053.v8.xml, 1, 8.85
            camt/camt054.v2.xml, 1, -200000
            camt/camt054.v8.xml, 1, -200000
            mt940/abnamro.sta, 10, -345.93
            mt940/generic.sta, 2, -20.00
            mt940/ing.sta, 7, -45.59
            mt940/knab.sta, 3, -6260
            mt940/postfinance.sta, 4, 159.4
            mt940/rabobank-iban.sta, 4, -70.00
            mt940/rabobank.sta, 5, -1589.09
            mt940/sns.sta, 2, -25.00
            mt940/triodos.sta, 2, -715.70
            ofx/anzcc.ofx, 1, -5.50
            ofx/bank_medium.ofx, 3, -345.27
            ofx/checking.ofx, 3, -59.50
            ofx/multiple_accounts.ofx, 0, 0
            ofx/ofx-v102-empty-tags.ofx, 1, 12.34
            ofx/suncorp.ofx, 1, -16.85
            """)
    void countAndTotal(String name, int count, BigDecimal total) {
        Table table = TableFile.load(ExternalData.path("data/statements/" + name), ReadOptions.defaults())
                .table();
        assertThat(table.rowCount()).isEqualTo(count);
        assertThat(table.sum("Amount")).isEqualByComparingTo(total);
    }

    @ParameterizedTest
    @CsvSource({"generic, false", "rabobank-iban, false", "sns, false", "abnamro, true", "ing, true", "triodos, true"})
    void gaps(String bank, boolean hasGap) {
        Path file = ExternalData.path("data/statements/mt940/" + bank + ".sta");
        assertThat(TableFile.load(file, ReadOptions.defaults())
                        .notices()
                        .toString()
                        .contains("a gap of"))
                .isEqualTo(hasGap);
    }

    @ParameterizedTest
    @CsvSource({"vanguard, a brokerage statement", "error_message, the bank sent an error"})
    void refusals(String name, String reason) {
        Path file = ExternalData.path("data/statements/ofx/" + name + ".ofx");
        assertThatThrownBy(() -> StatementFile.read(file)).hasMessageContaining(reason);
    }
}
