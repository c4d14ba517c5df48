package dev.tieout.file.internal.layout;

import dev.tieout.table.Balances;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;

/**
 * The rows that give a table's opening and closing balance, as arithmetic shows them.
 *
 * @param opening its row, or -1
 * @param closing its row, or -1
 */
record BalanceRows(int opening, int closing, Balances balances) {
    private static BalanceRows of(int opening, int closing, IntFunction<BigDecimal> value) {
        return new BalanceRows(
                opening,
                closing,
                new Balances(
                        null,
                        null,
                        opening < 0 ? null : value.apply(opening),
                        closing < 0 ? null : value.apply(closing),
                        null));
    }

    /** Finds two of the rows that differ by what the ordinary rows come to, in one column or as credit and debit. */
    static Optional<BalanceRows> bridged(
            List<AmountColumn> amounts,
            List<Integer> rows,
            BitSet notOrdinary,
            BiPredicate<AmountColumn, Integer> mayBalance) {
        if (rows.size() < 2) {
            return Optional.empty();
        }
        List<BigDecimal> totals =
                amounts.stream().map(column -> column.total(notOrdinary)).toList();
        for (int opening : rows) {
            for (int closing : rows) {
                for (int a = 0; a < amounts.size() && opening != closing; a++) {
                    AmountColumn own = amounts.get(a);
                    if (!own.has(opening)) {
                        continue;
                    }
                    BigDecimal change = own.value(closing).subtract(own.value(opening));
                    if (own.has(closing)
                            && change.compareTo(totals.get(a)) == 0
                            && (change.signum() != 0 || amounts.size() == 1)
                            && mayBalance.test(own, opening)
                            && mayBalance.test(own, closing)) {
                        return Optional.of(of(opening, closing, own::value));
                    }
                    for (int b = 0; b < amounts.size(); b++) {
                        AmountColumn other = amounts.get(b);
                        // A column of debits with their signs is added, and one without is taken off.
                        BigDecimal sign = BigDecimal.valueOf(totals.get(b).signum() < 0 ? 1 : -1);
                        IntFunction<BigDecimal> net =
                                row -> own.value(row).add(other.value(row).multiply(sign));
                        BigDecimal movement = totals.get(a).add(totals.get(b).multiply(sign));
                        if (a != b
                                && own.has(closing) != other.has(closing)
                                && net.apply(closing)
                                                .subtract(net.apply(opening))
                                                .compareTo(movement)
                                        == 0) {
                            return Optional.of(of(opening, closing, net));
                        }
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** Finds a first or last row that holds nothing but a running balance, from which the next row's follows. */
    static Optional<BalanceRows> running(List<AmountColumn> amounts, int first, int last) {
        for (AmountColumn balance : last - first < 2 ? List.<AmountColumn>of() : amounts) {
            boolean top = holdsOnly(amounts, balance, first);
            boolean bottom = holdsOnly(amounts, balance, last);
            boolean opensAtTop = top && opens(amounts, balance, first, 1);
            boolean opensAtBottom = bottom && opens(amounts, balance, last, -1);
            boolean closesAtTop = top && repeats(amounts, balance, first, 1);
            boolean closesAtBottom = bottom && repeats(amounts, balance, last, -1);
            int opening = opensAtTop ? first : opensAtBottom ? last : -1;
            int closing = closesAtBottom ? last : closesAtTop ? first : -1;
            if (opening >= 0 || closing >= 0) {
                return Optional.of(of(opening, closing, balance::value));
            }
        }
        return Optional.empty();
    }

    private static boolean holdsOnly(List<AmountColumn> amounts, AmountColumn balance, int row) {
        return amounts.stream().allMatch(column -> column.has(row) == column.equals(balance));
    }

    /** One step could be chance, so the next must hold too. */
    private static boolean opens(List<AmountColumn> amounts, AmountColumn balance, int row, int step) {
        int third = row + 2 * step;
        return follows(amounts, balance, row, row + step)
                && (follows(amounts, balance, row + step, third)
                        || balance.equalsSum(third, balance.units()[row + step]));
    }

    private static boolean repeats(List<AmountColumn> amounts, AmountColumn balance, int row, int step) {
        return balance.equalsSum(row, balance.units()[row + step])
                && follows(amounts, balance, row + 2 * step, row + step);
    }

    private static boolean follows(List<AmountColumn> amounts, AmountColumn balance, int before, int row) {
        BigDecimal change = balance.value(row).subtract(balance.value(before)).abs();
        return balance.has(row)
                && balance.has(before)
                && change.signum() != 0
                && amounts.stream()
                        .anyMatch(column -> !column.equals(balance)
                                && column.value(row).abs().compareTo(change) == 0);
    }
}
