package dev.tieout.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.file.internal.spelling.PlainDate;
import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingsTest extends FileFixture {
    private static String column(String name, String cells) {
        return "k\t" + name + "\nx\t" + cells.replace("~", "\nx\t") + "\n";
    }

    private String read(String cells, ReadOptions options) {
        return shown(load(column("v", cells), options).table(), "v");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            -4.000,00~12,50                 | NUMBER -4000.00 12.50
            .25~0.25~0.250                  | NUMBER 0.250 0.250 0.250
            1.5~~2~-0.00                    | NUMBER 1.50 null 2.00 0.00
            1.000~2,5                       | NUMBER 1000.0 2.5
            1.000~0.125                     | NUMBER 1.000 0.125
            1,000~1,000,000                 | NUMBER 1000 1000000
            1 234,50~1\u00a0000             | NUMBER 1234.50 1000.00
            1'234.50~12,34,567.00           | NUMBER 1234.50 1234567.00
            (12.50)~12.50-~−1~+2            | NUMBER -12.50 -12.50 -1.00 2.00
            $1.50~-$2~($3)~$ (4)~5          | NUMBER 1.50 -2.00 -3.00 -4.00 5.00
            1,50 €~2 €                      | NUMBER 1.50 2.00
            USD 1.50~2.00 USD               | NUMBER 1.50 2.00
            1.5E3~1e-2                      | NUMBER 1500.00 0.01
            １２．５~1                       | NUMBER 12.5 1.0
            1~N/A~-                         | NUMBER 1 null null
            9007199254740993~12345678901234567890123 | NUMBER 9007199254740993 12345678901234567890123
            999999999999999999~0.000000000000001 | NUMBER 999999999999999999.000000000000000 0.000000000000001
            1~1.50~007                      | TEXT 1 1.50 007
            +351912345678                   | TEXT +351912345678
            PEN100~CAD-1001~ALL 5           | TEXT PEN100 CAD-1001 ALL 5
            ALL 5~ALL 6                     | TEXT ALL 5 ALL 6
            12E5~34E1                       | TEXT 12E5 34E1
            1.2.10~1.2.11                   | TEXT 1.2.10 1.2.11
            12%~NA                          | TEXT 12% NA
            NA~NA                           | TEXT NA NA
            8.00 DR~1,300.00Cr~DR 2.00      | NUMBER -8.00 1300.00 -2.00
            8.00~3.00 CR                    | NUMBER 8.00 -3.00
            CR 1001~DR1002                  | TEXT CR 1001 DR1002
            41,50грн.~2,00 грн.             | NUMBER 41.50 2.00
            Rs.41.50~Rs. 2.00               | NUMBER 41.50 2.00
            41.50EUR~EUR2.00                | NUMBER 41.50 2.00
            1500円~20円                     | NUMBER 1500 20
            INV1.10~INV1.20                 | TEXT INV1.10 INV1.20
            000012.45~-000001.00            | NUMBER 12.45 -1.00
            ` ~  `                          | TEXT null null
            03.04.2026~05.04.26             | DATE 2026-04-03 2026-04-05
            2026. 03. 17.~2026.03.18.       | DATE 2026-03-17 2026-03-18
            2026-01-01 10:00 CET~2026-07-01 10:00 PDT | TIMESTAMP_TZ 2026-01-01T09:00:00Z 2026-07-01T17:00:00Z
            TRUE~false~                     | BOOLEAN true false null
            yes~no                          | TEXT yes no
            03/04/2026~13/04/2026           | DATE 2026-04-03 2026-04-13
            3/4/2026~4/13/2026              | DATE 2026-03-04 2026-04-13
            04/04/2026                      | DATE 2026-04-04
            31.01.2026~2026/2/1~2026年3月4日 | DATE 2026-01-31 2026-02-01 2026-03-04
            5-JAN-26~Jan 6th, 2026~7. März 2026~Thu, 8 Jan 2026 | DATE 2026-01-05 2026-01-06 2026-03-07 2026-01-08
            1/15/26                         | DATE 2026-01-15
            2026-01-31~2026-02-30           | TEXT 2026-01-31 2026-02-30
            2025-03-09 02:30~2025-03-10     | TIMESTAMP_NTZ 2025-03-09T02:30:00 2025-03-10T00:00:00
            1/15/2026 12:05 AM~1/15/2026 1:05:09 pm | TIMESTAMP_NTZ 2026-01-15T00:05:00 2026-01-15T13:05:09
            2026-01-01T00:00:00.123456789   | TIMESTAMP_NTZ 2026-01-01T00:00:00.123456789
            2026-01-01T00:00:00+05:30~2026-01-01 10:00:00 -0800 | TIMESTAMP_TZ 2025-12-31T18:30:00Z 2026-01-01T18:00:00Z
            10:30~2026-01-01 25:00          | TEXT 10:30 2026-01-01 25:00
            """)
    void theWholeColumnDecides(String cells, String expected) {
        assertThat(read(cells, DEFAULTS)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            5~1.000               | row 3, column "v": "1.000" is ambiguous | decimalMark('.') (--decimal-mark '.')
            1,250                 | it could be 1250 or 1.250               | --decimal-mark ','
            03/04/2026            | it could be 2026-04-03 or 2026-03-04    | dateFormat("dd/MM/yyyy") (--date-format dd/MM/yyyy)
            15/01/26              | it could be 2026-01-15 or 2015-01-26    | --date-format yy/MM/dd
            13/04/2026~04/13/2026 | "13/04/2026" in row 2                   | --column-type "v=TEXT"
            $1.50~€2.50           | "€2.50" is in another currency than "$1.50" in row 2 | --column-type
            1,50~2.50             | needs a decimal comma                   | "2.50" in row 3
            1.23457E+15           | last digits a spreadsheet dropped       | --column-type "v=NUMBER"
            2026-01-01T10:00Z~2026-01-01T10:00 | has no time zone           | v=TIMESTAMP_TZ
            """)
    void whatIsOpenIsRefused(String cells, String cause, String fix) {
        assertThat(refusal(column("v", cells), DEFAULTS))
                .returns(Code.AMBIGUOUS_FILE, TieoutException::code)
                .hasMessageContainingAll("in.csv", cause, fix);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.5~2.5~about 3       | was read as text because of "about 3" in row 4.
            2026-01-31~2026-02-30 | was read as text because of "2026-02-30" in row 3.
            1~n/a~n/a             | has "n/a" or the like in row 3 and 1 more, read as NULL.
            1.50 kg~2.50 kg       | was read as text, although "1.50 kg" looks like an amount
            2026-01-01 10:00 IST  | was read as text, although "2026-01-01 10:00 IST" looks like a date
            03.04.2026            | was read with the day first
            1.00 DR               | was read as numbers, with DR as negative
            $1.50                 | was read as numbers, without $.
            1/15/26               | has two-digit years
            """)
    void reinterpretingIsReported(String cells, String notice) {
        assertThat(load(column("v", cells)).notices())
                .singleElement()
                .asString()
                .contains("column \"v\" " + notice);
    }

    @ParameterizedTest
    @CsvSource({
        "Ref, TEXT",
        "Invoice No., TEXT",
        "orderId, TEXT",
        "Belegnummer, TEXT",
        "Account, TEXT",
        "Reference amount, NUMBER",
        "Paid, NUMBER"
    })
    void anIdentifierIsNeverADecimal(String name, String type) {
        assertThat(shown(load(column(name, "7.10~8.25")).table(), name)).isEqualTo(type + " 7.10 8.25");
    }

    @Test
    void optionsSettleWhatIsOpen() {
        assertThat(read("1.000", DEFAULTS.decimalMark(','))).isEqualTo("NUMBER 1000");
        assertThat(read("1.000", DEFAULTS.decimalMark('.'))).isEqualTo("NUMBER 1.000");
        assertThat(read("2.50", DEFAULTS.decimalMark(','))).isEqualTo("NUMBER 2.50");
        assertThat(read("03/04/2026", DEFAULTS.dateFormat("MM/dd/yyyy"))).isEqualTo("DATE 2026-03-04");
        assertThat(read("3.4.2026 10:00", DEFAULTS.dateFormat("dd/MM/yyyy")))
                .isEqualTo("TIMESTAMP_NTZ 2026-04-03T10:00:00");
        assertThat(read("2026-03-04", DEFAULTS.dateFormat("yyyy-dd-MM"))).isEqualTo("DATE 2026-04-03");
        assertThat(read("31012026", DEFAULTS.dateFormat("ddMMyyyy"))).isEqualTo("DATE 2026-01-31");
        assertThat(read("1.50~2", DEFAULTS.columnType("V", ColumnType.TEXT))).isEqualTo("TEXT 1.50 2");
        assertThat(read("007", DEFAULTS.columnType("v", ColumnType.NUMBER))).isEqualTo("NUMBER 7");
        assertThat(read("Y~0", DEFAULTS.columnType("v", ColumnType.BOOLEAN))).isEqualTo("BOOLEAN true false");
        assertThat(read("NaN~1.5", DEFAULTS.columnType("v", ColumnType.FLOAT))).isEqualTo("FLOAT NaN 1.5");
    }

    @Test
    void cellsThatContradictAnOptionAreErrors() {
        assertThat(refusal(column("v", "1.000~2.50"), DEFAULTS.decimalMark(',')))
                .hasMessageContaining("row 3");
        assertThat(refusal(column("v", "03/04/2026~04/13/2026"), DEFAULTS.dateFormat("dd/MM/yyyy")))
                .hasMessageContaining("row 3");
        assertThat(refusal(column("v", "1~x"), DEFAULTS.columnType("v", ColumnType.NUMBER)))
                .hasMessageEndingWith("in.csv, row 3, column \"v\": \"x\" is not a NUMBER.");
        assertThat(refusal(column("v", "2026-01-01 10:00"), DEFAULTS.columnType("v", ColumnType.DATE)))
                .hasMessageContaining("is not a DATE");
        assertThat(refusal(column("v", "1"), DEFAULTS.columnType("w", ColumnType.DATE)))
                .hasMessageContaining("has no column \"w\"");
        assertThatThrownBy(() -> DEFAULTS.dateFormat("dd/mm/yyyy")).hasMessageContaining("the month as MM");
    }

    @Test
    void datesWrittenAsNumbersDoNotStayNumbers() {
        assertThat(shown(load(column("DueDate", "20260131")).table(), "DueDate"))
                .isEqualTo("DATE 2026-01-31");
        assertThat(shown(load(column("Mandate", "20260131")).table(), "Mandate"))
                .isEqualTo("NUMBER 20260131");
        assertThat(shown(load(column("DATE_KEY", "20260131")).table(), "DATE_KEY"))
                .isEqualTo("NUMBER 20260131");
        assertThat(refusal(column("Due date", "46053"), DEFAULTS)).hasMessageContaining("\"Due date=DATE\"");
        assertThat(read("46053", DEFAULTS.columnType("v", ColumnType.DATE))).isEqualTo("DATE 2026-01-31");
    }

    @Test
    void everyPlainDayAgreesWithTheJdk() {
        for (LocalDate day = LocalDate.of(1599, 1, 1); day.getYear() < 2402; day = day.plusDays(1)) {
            byte[] text = day.toString().getBytes(StandardCharsets.UTF_8);
            assertThat(PlainDate.iso(ColumnType.DATE, 0).read(text, 0, text.length, new byte[1], 0))
                    .isEqualTo(day.toEpochDay());
        }
    }

    @Test
    void textThatIsQuotedForASpreadsheetLosesItsMarks() {
        var table = load("k,v\na,=\"007\"\nb,\"=\"\"008\"\"\"\nc,=\"\"\nd,'=\"9\"\n")
                .table();
        assertThat(shown(table, "v")).isEqualTo("TEXT 007 008 null =\"9\"");
        assertThat(table.notices()).anyMatch(notice -> notice.contains("without those marks"));
    }
}
