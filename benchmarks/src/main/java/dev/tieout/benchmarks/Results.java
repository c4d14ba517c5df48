package dev.tieout.benchmarks;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Prints results as a Markdown table, a row at a time. */
final class Results {
    private Results() {}

    static void header(String... columns) {
        row((Object[]) columns);
        System.out.println("|---".repeat(columns.length) + "|");
    }

    static void row(Object... cells) {
        System.out.println(Arrays.stream(cells).map(Object::toString).collect(Collectors.joining(" | ", "| ", " |")));
    }

    static String atLeast(double ratio, double target) {
        return verdict(ratio, "at least", target, ratio >= target);
    }

    static String atMost(double ratio, double target) {
        return verdict(ratio, "at most", target, ratio <= target);
    }

    private static String verdict(double ratio, String bound, double target, boolean met) {
        return String.format(
                Locale.ROOT,
                "%.2fx (%s %s: %s)",
                ratio,
                bound,
                BigDecimal.valueOf(target).stripTrailingZeros().toPlainString(),
                met ? "met" : "**miss**");
    }
}
