package dev.tieout.statement;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.file.TableFile;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatementFileTest {
    @Test
    void camtGivesARowForEachPaymentOfABatchAndKeepsPendingEntriesApart() {
        AccountStatement statement = Samples.statements(Samples.CAMT).get(0);
        assertThat(statement).hasToString("NO01, EUR, 2026-01-01 to 2026-01-31, opening -10.00, 3 rows, closing 55.00");
        assertThat(Samples.shown(
                        statement.rows(), "Booked", "Amount", "Reference", "Counterparty", "Batch", "Reversal"))
                .containsExactly(
                        "2026-01-05|30.00|RF18|Ås & Co|B7|false",
                        "2026-01-05|40.00|null|null|B7|false",
                        "2026-01-09|-5.00|E2|Payer|null|true");
        assertThat(statement.pending().sum("Amount")).isEqualTo("-9.00");
        assertThat(statement.rows().origin(2).orElseThrow()).hasToString("in, line 10");
        assertThat(statement.rows().notices()).singleElement().asString().contains("not booked: 1 row");
    }

    @Test
    void aBatchThatDoesNotAddUpIsOneRow() {
        Table table = Samples.table(Samples.CAMT.replace("40.00", "41.00"));
        assertThat(Samples.shown(table, "Amount")).containsExactly("70.00", "-5.00");
        assertThat(table.notices()).anyMatch(notice -> notice.contains("do not add up to its 70.00"));
    }

    @Test
    void aGapBetweenTheBalancesIsANotice() {
        assertThat(Samples.table(Samples.CAMT.replace("55.00", "54.99")).notices())
                .anyMatch(notice -> notice.endsWith("a gap of -0.01."));
    }

    @Test
    void aCopyOrAMissingStatementIsANotice() {
        assertThat(Samples.table(Samples.CAMT + Samples.CAMT).notices())
                .anyMatch(notice -> notice.contains("count twice"));
        assertThat(Samples.table(Samples.MT940 + Samples.MT940.replace("D251230", "C251230"))
                        .notices())
                .anyMatch(notice -> notice.contains("opens with 10, but the one before it closed with 55.50"));
    }

    @Test
    void mt940ReadsReversalsAndStructuredNarratives() {
        Table table = Samples.table(Samples.MT940);
        assertThat(Samples.shown(
                        table, "Booked", "ValueDate", "Amount", "Reference", "Counterparty", "Description", "Reversal"))
                .containsExactly(
                        "2026-01-02|2025-12-31|70.00|INV-17|Acme Ltd|January|false",
                        "2026-01-09|2026-01-09|-5.00|CHQ9|null|Taken back at 10 :15:00|true",
                        "2026-02-28|2026-02-28|0.50|E3|Jansen|Rent|true");
        assertThat(table.notices()).containsExactly("in: in line 12, February 30 was read as 2026-02-28.");
    }

    @Test
    void mt942HasNoBalances() {
        AccountStatement report = Samples.statements(Samples.MT942).get(0);
        assertThat(report).hasToString("DE01, EUR, 2026-01-05 to 2026-01-05, 1 row");
        assertThat(report.pending().sum("Amount")).isEqualTo("4");
    }

    @Test
    void ofxIsReadAsBanksWriteIt() {
        AccountStatement statement = Samples.statements(Samples.OFX).get(0);
        assertThat(statement).hasToString("77, USD, 2026-01-01 to 2026-01-31, 2 rows, closing 8.00");
        assertThat(Samples.shown(statement.rows(), "Booked", "Amount", "Reference", "Counterparty", "Description"))
                .containsExactly("2026-01-05|-2.50|null|AT&T & Co|a < b", "2026-01-06|4.00|0012|<B> &amp;|null");
        assertThat(statement.pending().rowCount()).isOne();
    }

    @Test
    void bai2HasAStatementForEachAccount() {
        for (String form : List.of(Samples.BAI2, Samples.BAI2.replace("/\n", "/  "))) {
            assertThat(Samples.statements(form))
                    .map(String::valueOf)
                    .containsExactly(
                            "11, USD, 2026-01-05 to 2026-01-05, opening 10.00, 2 rows, closing 14.50",
                            "22, JPY, 2026-01-05 to 2026-01-05, opening 0, 1 row");
        }
        Table table = Samples.table(Samples.BAI2);
        assertThat(Samples.shown(table, "Account", "Amount", "ValueDate", "Reference", "Description"))
                .containsExactly(
                        "11|7.00|2026-01-07|INV-1|Wire, from Acme",
                        "11|-2.50|null|1001|null",
                        "22|900.00|null|null|null");
        assertThat(table.openingBalance()).isEmpty();
        assertThat(table.notices()).singleElement().asString().contains("2 accounts");
    }

    @Test
    void aStatementThatIsCutOffAnywhereIsRefusedOrHasAllItsRows() {
        for (String whole : Samples.all()) {
            Table expected = Samples.table(whole);
            for (int length = whole.indexOf('\n', 70); length < whole.length(); length++) {
                try {
                    assertThat(Samples.table(whole.substring(0, length)))
                            .as(whole.substring(0, length))
                            .isEqualTo(expected);
                    assertThat(whole.length() - length).isLessThan(8);
                } catch (TieoutException e) {
                    assertThat(e.code()).as(e.getMessage()).isEqualTo(Code.FILE_ERROR);
                }
            }
        }
    }

    @Test
    void aDtdIsRefused(@TempDir Path folder) throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "elsewhere");
        String doctype = "<!DOCTYPE Document [<!ENTITY x SYSTEM \"" + other.toUri() + "\">]>";
        assertThatThrownBy(() -> Samples.table(doctype + Samples.CAMT.replace("Payer", "&x;")))
                .hasMessageContaining("it has a DTD");
    }

    @Test
    void anotherFileIsRefused() {
        assertThatThrownBy(() -> Samples.statements("Ref,Amount\nA,1\n")).hasMessageContaining("it is no camt");
    }

    @Test
    void statementsThatOverlapAreNotTakenForAGap() {
        String start = ":20:X\n:25:A1\n:60F:C260201EUR100,\n:61:260206D30,NTRF501\n";
        String both = start + ":62F:C260210EUR70,\n-\n" + start + ":61:260216C5,NTRF9\n:62F:C260228EUR75,\n-\n";
        assertThat(TableFile.read(new ByteArrayInputStream(both.getBytes(UTF_8)), "in.sta")
                        .notices())
                .singleElement()
                .asString()
                .endsWith("Their days overlap, so the entries that both have count twice.");
    }
}
