package dev.tieout.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.file.ReadOptions;
import dev.tieout.file.TableFile;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A small statement of each format, and ways to read and show one. */
final class Samples {
    static final String CAMT = camt("""
            <Bal><Tp><CdOrPrtry><Cd>PRCD</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">10.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><Dt><Dt>2025-12-31</Dt></Dt></Bal>
            <Bal><Tp><CdOrPrtry><Cd>CLBD</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">55.00</Amt><CdtDbtInd>CRDT</CdtDbtInd><Dt><Dt>2026-01-31</Dt></Dt></Bal>
            <Ntry><Amt Ccy="EUR">70.00</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts><BookgDt><Dt>2026-01-05</Dt></BookgDt>
            <AcctSvcrRef>B7</AcctSvcrRef><NtryDtls>
            <TxDtls><Amt Ccy="EUR">30.00</Amt><RltdPties><Dbtr><Pty><Nm>Ås &amp; Co</Nm></Pty></Dbtr></RltdPties>
            <RmtInf><Strd><CdtrRefInf><Ref>RF18</Ref></CdtrRefInf></Strd></RmtInf></TxDtls>
            <TxDtls><Refs><EndToEndId>NOTPROVIDED</EndToEndId></Refs><AmtDtls><TxAmt><Amt Ccy="EUR">40.00</Amt></TxAmt></AmtDtls></TxDtls>
            </NtryDtls></Ntry>
            <Ntry><Amt Ccy="EUR">5.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><RvslInd>true</RvslInd><Sts>BOOK</Sts>
            <BookgDt><DtTm>2026-01-09T23:30:00-05:00</DtTm></BookgDt><NtryDtls><TxDtls><Refs><EndToEndId>E2</EndToEndId></Refs>
            <RltdPties><Dbtr><Nm>Payer</Nm></Dbtr><Cdtr><Nm>We</Nm></Cdtr></RltdPties></TxDtls></NtryDtls></Ntry>
            <Ntry><Amt Ccy="EUR">9.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>PDNG</Sts></Ntry>
            """);

    static final String MT940 = """
            {1:F01BANKDEFFXXXX0000000000}{2:O940}{4:
            :20:S1
            :25:DE01
            :28C:1/1
            :60F:D251230EUR10,
            :61:2512310102CR70,NTRFNONREF//B7
            :86:166?00CREDIT?20EREF+INV-?2117?22SVWZ+Janu
            ary?31DE02?32Acme?33 Ltd
            :61:260109RC5,00NTRFCHQ9
            :86:Taken back at 10
            :15:00
            :61:2602300228RD0,50NMSCNONREF
            :86:/EREF/E3/CNTP/NL03/BANKNL2A/Jansen//
            /REMI/USTD//Rent/
            :62F:C260228EUR55,50
            -}
            """;

    static final String MT942 = """
            :20:R1
            :25:DE01
            :34F:EUR0,
            :13D:2601051200+0100
            :61:260105D2,50NTRFA1
            :61:260105EC4,NTRFA2
            -
            """;

    static final String OFX = """
            OFXHEADER:100

            <OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>USD<BANKACCTFROM><ACCTID>77</BANKACCTFROM>
            <BANKTRANLIST><DTSTART>20260101<DTEND>20260131
            <STMTTRN><TRNTYPE>DEBIT<DTPOSTED>20260105230000[-5:EST]<TRNAMT>-2,50<FITID>F1<CHECKNUM><NAME>AT&T &amp; Co<MEMO>a < b</STMTTRN>
            <STMTTRN><TRNTYPE>CHECK</TRNTYPE><DTPOSTED>20260106</DTPOSTED><TRNAMT>+4</TRNAMT><CHECKNUM>0012</CHECKNUM>
            <NAME><![CDATA[<B> &amp;]]></NAME><MEMO/></STMTTRN></BANKTRANLIST>
            <BANKTRANLISTP><STMTTRNP><DTTRAN>20260131<TRNAMT>-1</STMTTRNP></BANKTRANLISTP>
            <LEDGERBAL><BALAMT>8.00<DTASOF>20260131</LEDGERBAL><AVAILBAL><BALAMT>7</AVAILBAL></STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>
            """;

    static final String BAI2 = """
            01,BANK,US,260106,0800,1,,,2/
            02,US,BANK,1,260105,,,2/
            03,11,,010,1000,,,015,1450,,/
            16,195,700,V,260107,,B1,INV-1,Wire, from
            88,Acme
            16,475,250,S,1,2,3,,1001/
            49,3400,5/
            03,22,JPY,010,0,,/
            16,252,900,,,,/
            49,900,3/
            98,4300,2,10/
            99,4300,1,12/
            """;

    private Samples() {}

    static String camt(String content) {
        return "<Document xmlns=\"urn:iso:std:iso:20022:tech:xsd:camt.053.001.08\"><BkToCstmrStmt><Stmt><Acct><Id><IBAN>NO01</IBAN></Id></Acct>\n"
                + content + "</Stmt></BkToCstmrStmt></Document>";
    }

    static List<String> all() {
        return List.of(CAMT, MT940, MT942, OFX, BAI2);
    }

    static InputStream bytes(String content) {
        return new ByteArrayInputStream(content.getBytes(UTF_8));
    }

    static List<AccountStatement> statements(String content) {
        return StatementFile.read(bytes(content), "in");
    }

    static Table table(String content) {
        return TableFile.load(bytes(content), "in", ReadOptions.defaults(), RunOptions.defaults())
                .table();
    }

    static List<String> shown(Table table, String... columns) {
        return table.rows().stream()
                .map(row -> Arrays.stream(columns)
                        .map(row::text)
                        .map(String::valueOf)
                        .collect(Collectors.joining("|")))
                .toList();
    }
}
