package dev.tieout.close;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Amounts of each source, by currency in capitals. The empty currency stands for the account's only one.
 *
 * @param source1 the books'
 * @param source2 the bank's
 */
public record SideAmounts(Map<String, BigDecimal> source1, Map<String, BigDecimal> source2) {
    /** No amount is known. */
    public static final SideAmounts NONE = new SideAmounts(Map.of(), Map.of());

    /** Sorts the currencies. */
    public SideAmounts {
        source1 = Collections.unmodifiableMap(new TreeMap<>(source1));
        source2 = Collections.unmodifiableMap(new TreeMap<>(source2));
    }

    static SideAmounts of(IntFunction<Map<String, BigDecimal>> ofSide) {
        return new SideAmounts(ofSide.apply(0), ofSide.apply(1));
    }

    Map<String, BigDecimal> side(int side) {
        return side == 0 ? source1 : source2;
    }

    /** Sets one currency's amounts. Null leaves a side as it is, and the empty currency stands for the one that is known. */
    SideAmounts with(String currency, @Nullable BigDecimal first, @Nullable BigDecimal second) {
        return of(side -> {
            BigDecimal amount = side == 0 ? first : second;
            Map<String, BigDecimal> amounts = new TreeMap<>(side(side));
            if (amount != null) {
                String own = currency.isEmpty() && !amounts.isEmpty()
                        ? amounts.keySet().iterator().next()
                        : currency;
                amounts.remove("");
                amounts.put(own, amount);
            }
            return amounts;
        });
    }

    /** Tells whether each of these amounts is the other's, where one that the other lacks is zero. */
    boolean agreesWith(SideAmounts other) {
        return IntStream.of(0, 1)
                .allMatch(side -> side(side).entrySet().stream()
                        .allMatch(own ->
                                own.getValue().compareTo(other.side(side).getOrDefault(own.getKey(), BigDecimal.ZERO))
                                        == 0));
    }

    @Override
    public String toString() {
        return "source1 " + describe(source1) + ", source2 " + describe(source2);
    }

    static String describe(Map<String, BigDecimal> amounts) {
        return amounts.isEmpty()
                ? "none"
                : amounts.entrySet().stream()
                        .map(part -> (part.getValue().toPlainString() + " " + part.getKey()).strip())
                        .collect(Collectors.joining(" and "));
    }
}
