package dev.tieout.file.internal.spelling;

/** The order of a date's three parts. */
enum DateOrder {
    DAY_FIRST("dd/MM/yyyy", 2, 1, 0),
    MONTH_FIRST("MM/dd/yyyy", 2, 0, 1),
    YEAR_FIRST("yy/MM/dd", 0, 1, 2);

    final String pattern;
    final int year;
    final int month;
    final int day;

    DateOrder(String pattern, int year, int month, int day) {
        this.pattern = pattern;
        this.year = year;
        this.month = month;
        this.day = day;
    }
}
