package dev.tieout.file.internal.read;

import dev.tieout.table.ColumnType;

/** Spells an option for a message, both as Java and as the command's flag. */
public final class OptionName {
    private OptionName() {}

    public static String sheet(String name) {
        return both("sheet(\"" + name + "\")", "--sheet \"" + name + "\"");
    }

    public static String headerRow(Object row) {
        return both("headerRow(" + row + ")", "--header-row " + row);
    }

    public static String footerRows(int count) {
        return both("footerRows(" + count + ")", "--footer-rows " + count);
    }

    public static String columnType(String column, ColumnType type) {
        return both("columnType(\"" + column + "\", " + type + ")", "--column-type \"" + column + "=" + type + "\"");
    }

    public static String separator(char separator) {
        String quoted = "'" + (separator == '\t' ? "\\t" : separator) + "'";
        return both("separator(" + quoted + ")", "--separator " + quoted);
    }

    public static String charset(String name) {
        return both("charset(Charset.forName(\"" + name + "\"))", "--charset " + name);
    }

    public static String decimalMark(char mark) {
        return both("decimalMark('" + mark + "')", "--decimal-mark '" + mark + "'");
    }

    public static String dateFormat(String pattern) {
        return both("dateFormat(\"" + pattern + "\")", "--date-format " + pattern);
    }

    private static String both(String method, String flag) {
        return "ReadOptions." + method + " (" + flag + ")";
    }
}
