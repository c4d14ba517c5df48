package dev.tieout.close;

import dev.tieout.table.Table;
import dev.tieout.table.internal.text.Wording;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Why a balance from a file may not be the period's. Each doubt is a fault until a person gives that balance. */
final class Doubts {
    /** A bank sends no statement over a long weekend. */
    private static final int DAYS_OF_GRACE = 4;

    private Doubts() {}

    static String key(String balance, int side) {
        return balance + (side + 1);
    }

    /** Drops the doubts about a balance on the sides where it was given. */
    static Map<String, String> without(Map<String, String> doubts, String balance, IntPredicate isGiven) {
        Map<String, String> left = new TreeMap<>(doubts);
        IntStream.of(0, 1).filter(isGiven).forEach(side -> left.remove(key(balance, side)));
        return left;
    }

    static Map<String, String> aboutClosing(int side, Table rows, LocalDate last) {
        return rows.period()
                .filter(period -> rows.balances().stream().anyMatch(statement -> statement.closing() != null))
                .filter(period -> Math.abs(ChronoUnit.DAYS.between(period.last(), last)) > DAYS_OF_GRACE)
                .map(period -> Map.of(
                        key("closing", side),
                        "The closing balance of source" + (side + 1) + " is that of " + period.last()
                                + ". Use the statements up to " + last
                                + ", or confirm it by giving it as the closing balance."))
                .orElse(Map.of());
    }

    /** Balances that follow on do not show money which came and went in between, nor tell two empty accounts apart. */
    static Map<String, String> aboutOpening(int side, Table earlier, Table later) {
        long skipped = daysBetween(earlier, later);
        List<String> was = accounts(earlier);
        List<String> is = accounts(later);
        boolean isOther = !was.isEmpty() && !is.isEmpty() && Collections.disjoint(was, is);
        return !isOther && skipped <= DAYS_OF_GRACE
                ? Map.of()
                : Map.of(
                        key("opening", side),
                        (isOther
                                        ? "The statement of source" + (side + 1) + " is of account " + Wording.first(is)
                                                + ", and the last one was of " + Wording.first(was)
                                        : "No statement of source" + (side + 1) + " covers the " + skipped
                                                + " days before "
                                                + later.period().orElseThrow().first())
                                + ". If that is right, confirm it by giving its opening balance.");
    }

    /** Returns the days that neither table's statements cover: below zero where they overlap, and zero if it is not known. */
    static long daysBetween(Table earlier, Table later) {
        return later.period()
                .flatMap(now -> earlier.period().map(then -> ChronoUnit.DAYS.between(then.last(), now.first()) - 1))
                .orElse(0L);
    }

    private static List<String> accounts(Table rows) {
        return rows.balances().stream()
                .flatMap(statement -> Stream.ofNullable(statement.account()))
                .distinct()
                .toList();
    }
}
