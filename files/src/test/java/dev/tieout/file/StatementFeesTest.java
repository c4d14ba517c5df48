package dev.tieout.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import java.time.LocalDate;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A bank's fee has a date but no payee and no reference, as some subtotals do, and small amounts add up by chance. */
class StatementFeesTest extends FileFixture {
    private static final String SIGNED = "Day,Text,Payee,Ref,Amount\n";
    private static final String SPLIT = "Day,Text,Payee,Ref,Debit,Credit\n";

    @ParameterizedTest
    @ValueSource(strings = {SIGNED, SPLIT})
    void everyRowOfAStatementStays(String header) {
        Random random = new Random(7);
        for (int statement = 0; statement < 1000; statement++) {
            int rows = 6 + random.nextInt(14);
            StringBuilder text = new StringBuilder(header);
            for (int row = 0; row < rows; row++) {
                int kind = random.nextInt(10);
                text.append(line(header, row, kind < 2, kind < 3 ? -5 * (1 + random.nextInt(4)) : 50 * (kind - 2)));
            }
            assertThat(load(text.toString()).table().rowCount()).as("%s", text).isEqualTo(rows);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "50 150 -5F 300 -10 300 100 -15F",
                "-10 -10 -20F 100 -5 300 250 50",
                "-20F -10 250 50 100 -10 350 200 -5F",
                "100 -15 100 50 250 -20F -5F",
                "150 50 -10 -10F 250 150 150 -20 200 -20F",
                "50 -5 -5F 60 70 -5 80 -10F 90 40 -5 30 -15F",
                "-20 35 -15 -35 -25 20 5 45 -25 -15F 25 5 -50 -20F"
            })
    void feesThatLookLikeTotalsOrBalancesStay(String amounts) {
        for (String header : new String[] {SIGNED, SPLIT}) {
            String text = statement(header, amounts);
            assertThat(load(text).table().rowCount()).as("%s", text).isEqualTo(amounts.split(" ", -1).length);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-10 -5 -15F", "-15F -6 -9", "35 -50 -15F", "-15F 10 -20 35 -5F -30 35 -40 -10 10 -20F"})
    void aFeeThatAllRowsAddUpToIsRefused(String amounts) {
        String text = statement(SIGNED, amounts);
        TieoutException refusal = refusal(text, DEFAULTS);

        assertThat(refusal).hasMessageContainingAll("Fee", "fits by chance", "--footer-rows 0");
        assertThat(refusal.code()).isEqualTo(TieoutException.Code.AMBIGUOUS_FILE);
        assertThat(load(text, DEFAULTS.footerRows(0)).table().rowCount()).isEqualTo(amounts.split(" ", -1).length);
    }

    @Test
    void twoFeesThatTheOnlyCreditBridgesAreRefused() {
        assertThat(refusal(statement(SPLIT, "-20F 15 -5F"), DEFAULTS)).hasMessageContaining("fits by chance");
    }

    @Test
    void aLabelSettlesWhatChanceLeavesOpen() {
        String total = statement(SIGNED, "-10 -5 -15F");
        String balances = statement(SIGNED, "50F -10 -5 20 55F");

        assertThat(load(total.replace("Fee", "Total")).table().rowCount()).isEqualTo(2);
        assertThat(load(balances.replace("Fee", "Balance")).table().rowCount()).isEqualTo(3);
        assertThat(load(balances.replaceFirst("Fee", "Nyitó egyenleg").replace("Fee", "Záró egyenleg"))
                        .table()
                        .rowCount())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void datedSumsOfEveryRowAreLeftOut(int days) {
        StringBuilder signed = new StringBuilder(SIGNED);
        StringBuilder split = new StringBuilder(SPLIT);
        for (int day = 0; day < days; day++) {
            for (int amount : new int[] {70, -12, 41 + day, -9, 8, 13}) {
                signed.append(line(SIGNED, day, false, amount));
                split.append(line(SPLIT, day, false, amount));
            }
            signed.append(date(day) + ",Kokku,,," + (111 + day) + "\n");
            split.append(date(day) + ",Kokku,,,21," + (132 + day) + "\n");
        }

        assertThat(load(signed.toString()).table().rowCount()).isEqualTo(6 * days);
        assertThat(load(split.toString()).table().rowCount()).isEqualTo(6 * days);
    }

    @Test
    void aDatedLastRowThatSumsOnlyTheMoneyOutStaysWithANotice() {
        StringBuilder text = new StringBuilder(SIGNED);
        for (int amount : new int[] {70, -12, 41, -9, 8}) {
            text.append(line(SIGNED, 0, false, amount));
        }
        Table table = load(text + line(SIGNED, 1, true, -21)).table();

        assertThat(table.rowCount()).isEqualTo(6);
        assertThat(table.notices()).singleElement().asString().contains("kept row 7", "--footer-rows 1");
    }

    /** An F marks a fee. */
    private static String statement(String header, String amounts) {
        String[] cells = amounts.split(" ", -1);
        StringBuilder text = new StringBuilder(header);
        for (int row = 0; row < cells.length; row++) {
            text.append(line(header, row, cells[row].endsWith("F"), Integer.parseInt(cells[row].replace("F", ""))));
        }
        return text.toString();
    }

    private static LocalDate date(int day) {
        return LocalDate.of(2026, 3, 1).plusDays(day);
    }

    private static String line(String header, int day, boolean isFee, int amount) {
        return date(day)
                + (isFee ? ",Fee,,," : ",Invoice,Ann,K" + day + ",")
                + (header.equals(SIGNED) ? "" + amount : amount < 0 ? -amount + "," : "," + amount)
                + "\n";
    }
}
