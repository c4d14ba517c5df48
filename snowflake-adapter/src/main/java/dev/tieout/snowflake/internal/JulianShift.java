package dev.tieout.snowflake.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.time.LocalDate;
import java.util.Calendar;

/**
 * Undoes the days by which the driver moves a time before October 1582, where java.sql's calendar is Julian. Such times
 * do occur: 0001-01-01 is a common stand-in for "never". All values are epoch milliseconds.
 */
final class JulianShift {
    private static final long DAY = 86_400_000;
    private static final long REFORM = LocalDate.of(1582, 10, 5).toEpochDay() * DAY;
    private static final int FEWEST_DAYS = -2;
    private static final int MOST_DAYS = 10;

    private JulianShift() {}

    /** Returns what the server sent, given what the driver made of it by adding the shift. */
    static long fromDriver(long millis) {
        if (millis >= REFORM + MOST_DAYS * DAY) {
            return millis;
        }
        if (millis >= REFORM) {
            throw ambiguous();
        }
        return solve(millis, -1);
    }

    /** Returns what to give the driver, which subtracts the shift, for the server to get this. */
    static long toDriver(long millis) {
        return millis >= REFORM ? millis : solve(millis, 1);
    }

    private static long solve(long millis, int direction) {
        for (int days = FEWEST_DAYS; days <= MOST_DAYS; days++) {
            long candidate = millis + DAY * days * direction;
            if (shift(candidate) == days) {
                return candidate;
            }
        }
        throw ambiguous();
    }

    /** The century leap days that only the Julian calendar has had, as the driver counts them: in the JVM's calendar. */
    private static int shift(long millis) {
        if (millis >= REFORM) {
            return 0;
        }
        Calendar calendar = Calendar.getInstance();
        calendar.setTimeInMillis(millis);
        int month = calendar.get(Calendar.MONTH);
        boolean beforeLeapDay =
                month == Calendar.JANUARY || (month == Calendar.FEBRUARY && calendar.get(Calendar.DAY_OF_MONTH) < 29);
        int centuries = (calendar.get(Calendar.YEAR) - (beforeLeapDay ? 1 : 0)) / 100;
        return centuries - centuries / 4 - 2;
    }

    private static TieoutException ambiguous() {
        return new TieoutException(
                Code.UNSUPPORTED,
                "Snowflake's driver cannot carry this time exactly, because it changes calendars in October 1582. Cast it to or from VARCHAR.");
    }
}
