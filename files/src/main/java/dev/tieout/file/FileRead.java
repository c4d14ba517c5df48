package dev.tieout.file;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.util.ArrayList;
import java.util.List;

/** One read of one file: its options, and the notices and errors that name it. */
final class FileRead {
    private static final int LONGEST_QUOTE = 80;

    private final ReadOptions options;
    private final List<String> notices = new ArrayList<>();
    private String origin;

    FileRead(String file, ReadOptions options) {
        this.origin = file;
        this.options = options;
    }

    ReadOptions options() {
        return options;
    }

    List<String> notices() {
        return notices;
    }

    void enterSheet(String sheet) {
        origin += ", sheet " + quote(sheet);
    }

    void notice(String what) {
        notices.add(origin + ": " + what);
    }

    TieoutException error(Code code, String what) {
        return new TieoutException(code, origin + ": " + what);
    }

    TieoutException error(Code code, int row, String what) {
        return new TieoutException(code, origin + ", row " + row + ": " + what);
    }

    TieoutException error(Code code, int row, String column, String what) {
        return new TieoutException(code, origin + ", row " + row + ", column " + quote(column) + ": " + what);
    }

    /** Returns "row 7", or "row 7 and 2 more". */
    static String rows(int count, int first) {
        return "row " + first + (count > 1 ? " and " + (count - 1) + " more" : "");
    }

    /** Quotes a file's text for a message: short, on one line, and with nothing that a terminal would obey. */
    static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return '"' + shown.replaceAll("\\p{Cc}", " ") + '"';
    }
}
