package dev.tieout.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryRowsTest extends FileFixture {
    private Table table(String lines) {
        return load(lines.replace("~", "\n").replace("@", "2026-03-1")).table();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Ref,v~K1,4~K2,7~Yhteensä,11                                            | 4 7
            Day,Text,v~@1,Tea,4~@2,Ink,7~,Összesen,11                              | 4 7
            Day,Text,v~@1,Tea,4~@2,Ink,7~@2,Total,11                               | 4 7
            Day,Text,v~@1,Tea,4~@2,Ink,-4~,,0                                      | 4 -4
            Day,Text,v~,Kokku,11~@1,Tea,4~@2,Ink,7                                 | 4 7
            Ref;v~K1;1.004,50~K2;7,00~Toplam;1.011,50                              | 1004.50 7.00
            Ref,v~K1,4~K2,7~Nord,11~K3,2~Sud,2~K4,1~K5,5~Est,6~Tutti,19            | 4 7 2 1 5
            Ref,v~K1,1~K2,2~a,3~K3,4~K4,5~b,9~ab,12~K5,6~K6,7~c,13~all,25          | 1 2 4 5 6 7
            Day,Text,v~Cash,,~@1,Tea,4~@2,Ink,7~Cash in all,,11~Bank,,~@3,Fee,2~@4,Fee,3~Bank in all,,5 | 4 7 2 3
            Day,Text,v~@1,Tea,-4~@2,Pay,7~@3,Ink,-2~Total out,,-6~Total in,,7      | -4 7 -2
            Day,Text,v,w~@1,Tea,4,~@2,Pay,,7~@3,Ink,2,~Yhteensä,,6,7               | 4 null 2
            Day,Text,v~@1,Saldo anterior,50~@1,Pix,4~@1,Ted,7~@1,Saldo do dia,61~@2,Pix,2~@2,Saldo do dia,63 | 4 7 2
            Day,Text,v~@1,Tea,4~@2,Ink,7~Prices include tax,,~Questions? Call us,, | 4 7
            Day,Text,v~,Fee,1~@1,Tea,4~@2,Ink,7~Total,,12                          | 1 4 7
            Ref,v~-----,---~K1,4~K2,7~=====                                        | 4 7
            Name,v~Ann,4~Bob,7~Kokku Nord,11~Cy,2~Di,3~Kokku Sud,5                | 4 7 2 3
            Day,Text,v~@1,Tea,4~@2,Ink,7~@3,Pen,1~@4,Summe März,12                 | 4 7 1
            Day,Text,v~@1,Tea,4~@2,Ink,7~,,~,Ohne Gewähr,                          | 4 7
            Day,v~@1,4~@2,7~Nyitó egyenleg,90                                      | 4 7
            Day,Text,v~,,-~@1,Tea,4~-,-,-~@2,Ink,7~,,N/A                           | 4 7
            Day,Ref,Text,v~@1,K1,Tea,4~@2,K2,Ink,7~@3,K3,Pen,1~,,Total,12~,,Rows,3 | 4 7 1
            Day,Text,v~@1,Pix,4~@1,Saldo do dia,54~@2,Ted,7~@2,Saldo do dia,61     | 4 7
            Day,Text,v~@2,Saldo do dia,61~@2,Ted,7~@1,Saldo do dia,54~@1,Pix,4     | 7 4
            Day,Text,v~@1,Tea,4~,Napi,54~@2,Ink,7~@2,Pen,1~,Napi,62~@3,Fee,2~,Napi,64 | 4 7 1 2
            META;7;2;x~Day;v;Text;Ref~@1;4,50;Tea;K1~@2;7,00;Ink;K2                | 4.50 7.00
            """)
    void totalsAndNotesAreLeftOutWithANotice(String lines, String values) {
        Table table = table(lines);
        assertThat(shown(table, "v")).isEqualTo("NUMBER " + values);
        assertThat(table.notices()).anyMatch(notice -> notice.contains("skipped row"));
        if (lines.startsWith("Day")) {
            assertThat(table.columnType("Day")).isEqualTo(ColumnType.DATE);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Ref,v~K1,4~K2,7~K3,11",
                "Ref,Memo,v~K1,Tea,4~K2,Ink,7~K3,,11",
                "Name,v~Ann,4~Bob,7~Cy,11~Di,22",
                "Name,Town,Note,v~Ann,Oslo,new,4~Bob,,,4~Cy,Rome,old,5",
                "Day,Text,v~@1,Invoice 1,4~@2,Rent,7~@3,Ink,1~@4,Invoice 2,12",
                "Day,Text,v~@1,Tea,4~@2,Ink,7~@3,Total Energies,11",
                "Day,Text,v~@1,Tea,4~@2,Ink,7~@3,Final balance of invoice,5",
                "Day,Text,v~Pending,Tea,4~@2,Ink,7~@3,Pen,5",
                "Day,Ref,Text,v~@1,J1,Rent,4~,,Power,7~,,Water,11~@2,J2,Tea,3~,,Ink,5~@3,J3,Pen,9",
                "Day,Text,v~@1,Balance transfer,4~@2,Balance transfer,4",
                "Day,Text,v~@1,Rent,4~@2,Tea,1~@3,Rent,5~@4,Ink,2~@5,Rent,7",
                "Day,Text,v~@1,Tea,9~@1,Low balance fee,4~@2,Low balance fee,4~@3,Low balance fee,8",
                "Land,v~NO,4~NA,-~-,",
                "Day,Text,v~@1,Total,0",
                "Item,v~Closing balance,5",
                "Day,v,Tax~@1,100,~@2,110,10~@3,50,4"
            })
    void anOrdinaryRowStaysWhateverItsAmount(String lines) {
        assertThat(table(lines).rowCount()).isEqualTo(lines.split("~", -1).length - 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Day,Text,v~@1,Nyitó egyenleg,50~@2,Tea,-4~@3,Pay,7~@4,Záró egyenleg,53           | 50 | 53
            Day,Text,v~@4,Záró egyenleg,53~@3,Pay,7~@2,Tea,-4~@1,Nyitó egyenleg,50           | 50 | 53
            Day,Text,v~@1,期初余额,50~@2,茶,-4~@3,工资,7~@4,期末余额,53                      | 50 | 53
            Day,Text,v~,Alku,50~@2,Tea,-4~@3,Pay,7~,Loppu,53                                 | 50 | 53
            Day,Text,Out,In~,Alku,,50~@2,Tea,4,~@3,Pay,,7~,Loppu,,53                         | 50 | 53
            Day,Text,v,Left~@1,Alku,,50~@2,Tea,-4,46~@3,Pay,7,53~@4,Loppu,,53                | 50 | 53
            Day,Text,Out,In,Left~@1,Opening balance,,,50~@2,Tea,4,,46~@3,Pay,,7,53~@4,Closing balance,4,7,53 | 50 | 53
            Day,Text,v~@1,Opening balance,50~@2,Tea,-4~@3,Pay,7                              | 50 |
            """)
    void balancesAreKeptApart(String lines, BigDecimal opening, @Nullable BigDecimal closing) {
        Table table = table(lines);
        assertThat(table.rowCount()).as(lines).isEqualTo(2);
        assertThat(table.openingBalance()).contains(opening);
        assertThat(table.closingBalance().orElse(null)).isEqualTo(closing);
        assertThat(table.origin(0).orElseThrow().number()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Date,Text,v~@1,Opening balance,50~@9,Closing balance,50        | 50
            Date,Text,v~,Opening balance,50~,Total,0~,Closing balance,50   | 50
            Date,Text,v~Total,,0.00                                        |
            Date,Text,v~No transactions in this period                     |
            """)
    void aQuietMonthHasNoRows(String lines, @Nullable BigDecimal balance) {
        Table table = table(lines);
        assertThat(table.rowCount()).isZero();
        assertThat(table.openingBalance().orElse(null)).isEqualTo(balance);
        assertThat(table.closingBalance().orElse(null)).isEqualTo(balance);
        assertThat(table.notices()).anyMatch(notice -> notice.contains("skipped row 2"));
    }

    @Test
    void theLatestDailyBalanceIsTheClosingOne() {
        Table table = table("Day,Text,v~@1,Pix,4~@1,Saldo do dia,54~@2,Ted,7~@2,Saldo do dia,61");
        assertThat(table.closingBalance()).contains(new BigDecimal("61"));
        assertThat(table.openingBalance()).isEmpty();
    }

    @Test
    void aLastRowThatOnlyItsAmountMakesSuspectIsANotice() {
        assertThat(table("Name,v~Tea,4~Ink,7~Yhteensä,11").notices())
                .singleElement()
                .asString()
                .contains("kept row 4", "--footer-rows 1");
    }

    @Test
    void subtotalsThatAreLikeTheOtherRowsAreKeptWithANotice() {
        Table table = table("Day,Text,v~@1,Tea,4~@1,Ink,7~@1,Nord,11~@2,Pen,2~@2,Cup,3~@2,Sud,5");

        assertThat(table.rowCount()).isEqualTo(6);
        assertThat(table.notices()).singleElement().asString().contains("kept rows 4, 7, which are like the others");
        assertThat(table("Day,Text,v~@1,Tea,4~@1,Ink,7~@1,Mug,11~@2,Pen,2~@2,Cup,3~@2,Oil,6")
                        .notices())
                .isEmpty();
    }

    /** Each R is a receipt, each F a fee with no payee and no reference, and T the total. */
    @ParameterizedTest
    @ValueSource(strings = {"RRRRFRRFRRFRRF", "RRRRRRFRRRF", "RRRRRRRRRRRFFFR", "FRRRRF", "RRRRFRRFRRFRRFT"})
    void equalFeesAreNoSumsOfEachOther(String rows) {
        long fees = rows.chars().filter(row -> row == 'F').count();
        long receipts = rows.chars().filter(row -> row == 'R').count();
        StringBuilder lines = new StringBuilder("Day,Text,Payee,Ref,Debit,Credit");
        for (int i = 0; i < rows.length(); i++) {
            lines.append(
                    switch (rows.charAt(i)) {
                        case 'R' -> "~@1,Invoice,Ann,K" + i + ",,71";
                        case 'F' -> "~@1,Fee,,,5,";
                        default -> "~,Total,,," + 5 * fees + "," + 71 * receipts;
                    });
        }
        Table table = table(lines.toString());
        assertThat(table.rowCount()).isEqualTo(fees + receipts);
        assertThat(table.sum("Debit")).isEqualByComparingTo(BigDecimal.valueOf(5 * fees));
    }

    @Test
    void aTotalOrBalanceThatIsOffIsNeverSilent() {
        assertThatThrownBy(() -> table("Ref,v~K1,33.33~K2,66.66~,100.00")).hasMessageContaining("looks like a total");
        assertThat(table("Ref,v~K1,33.33~K2,66.66~,150.00").notices())
                .singleElement()
                .asString()
                .contains("kept row 4");
        assertThat(table("Day,Text,v~@1,Opening balance,5~@2,Tea,4~@3,Closing balance,10")
                        .notices())
                .last()
                .asString()
                .endsWith("a gap of 1.");
    }

    @Test
    void noFooterRowsKeepsEveryRow() {
        assertThat(load("Ref,v\nK1,4\nK2,7\nAll,11\nK3,1\n", DEFAULTS.footerRows(0))
                        .table()
                        .rowCount())
                .isEqualTo(4);
    }

    @Test
    void decimalCommasDoNotSplitRowsThatSemicolonsExplain() {
        String rows = "01.03.2026;Tea, green;-4,50\n02.03.2026;Pay;30,00\n";
        assertThat(refusal(rows, DEFAULTS)).hasMessageContaining("--header-row 0");
        assertThat(load(rows, DEFAULTS.headerRow(0)).table().sum("Column 3")).isEqualTo("25.50");
    }
}
