package dev.tieout.file;

import java.util.regex.Pattern;

/** What the first bytes of a file say that it is. More kinds may be added. */
public enum FileKind {
    /** A zip archive, as an XLSX workbook is. */
    ZIP("PK\\x03", "a zip archive"),
    /** An .xls workbook, or one with a password. */
    OLD_WORKBOOK(
            "\\xD0\\xCF\\x11\\xE0", "an .xls workbook, or one with a password. Save it as .xlsx without a password"),
    /** Apache Parquet. */
    PARQUET("PAR1", "a Parquet file. Read it with ParquetFile.read, or as a --table of the command run"),
    /** A PDF document. */
    PDF("\\s*%PDF", "a PDF document. Export its table as CSV or XLSX"),
    /** Anything compressed with gzip. */
    GZIP("\\x1F\\x8B\\x08", "compressed with gzip. Unpack it first"),
    /** ISO 20022's camt.052, camt.053 or camt.054. */
    CAMT(
            "(?s)\\s*<.*<(\\w+:)?BkToCstmr(Stmt|AcctRpt|DbtCdtNtfctn)[\\s>]",
            "a camt bank statement" + FileKind.NEEDS_MODULE),
    /** OFX or QFX, of version 1 or 2. */
    OFX("(?si)\\s*(OFXHEADER\\s*:|(<[?!].*)?<OFX[\\s>])", "an OFX statement" + FileKind.NEEDS_MODULE),
    /** SWIFT's MT940 or MT942. */
    MT940(
            "(?s)(.{0,600}?[\\r\\n{:\\x01])?:20:.{0,200}?[\\r\\n]:25P?:",
            "an MT940 or MT942 statement" + FileKind.NEEDS_MODULE),
    /** BAI2. */
    BAI2(
            "\\s*01,[^,\\r\\n]*,[^,\\r\\n]*,\\d{6},\\d{0,4},(?s:.{0,200}?)[/\\r\\n]\\s*(02|99),",
            "a BAI2 statement" + FileKind.NEEDS_MODULE),
    /** A web page, which some programs save under the name of a workbook. */
    HTML(
            "(?si)\\s*(<\\?xml.*)?<(!doctype html|html|head|body|table|meta|style)[\\s>]",
            "an HTML page. Open it in a spreadsheet and save it as CSV or XLSX"),
    /** Any other XML. */
    XML(
            "(?s)\\s*(<\\?xml\\s|<!--|<!DOCTYPE\\s|<[\\w:.-]+(\\s+[\\w:.-]+\\s*=[^<>]*)?>\\s*<[\\w!].*</)",
            "an XML document, not a table. Export its rows as CSV or XLSX"),
    /** JSON, or JSON Lines, even below a comment or in a Markdown fence. */
    JSON(
            "\\s*((//|```).*+\\s++){0,9}(\\[\\s*){0,4}(\\{\\s*(\"[^\"\\r\\n]*\"\\s*:|}[\\s\\]]*\\z)|\\[\\s*(\\[|]\\s*\\z))",
            "JSON, but not one object on each line. Export its rows as JSON Lines, CSV or XLSX"),
    /** A Quicken interchange file. */
    QIF("(?i)\\s*!(Type:|Account\\R|Option:)", "a QIF file. Export the account as OFX or CSV"),
    /** Anything else, such as CSV. */
    OTHER("", "text");

    private static final String NEEDS_MODULE = ". Add the module tieout-statements to read it";

    private final Pattern start;
    private final String description;

    FileKind(String start, String description) {
        this.start = Pattern.compile(start);
        this.description = description;
    }

    /** Returns the kind of a file that starts so: see {@link FileInput#start()}. */
    public static FileKind of(String start) {
        for (FileKind kind : values()) {
            if (kind.start.matcher(start).lookingAt()) {
                return kind;
            }
        }
        return OTHER;
    }

    /** Returns what follows "it is" in a refusal, with the way out. */
    public String description() {
        return description;
    }
}
