package dev.tieout.embedded.internal.function;

import dev.tieout.embedded.internal.expr.Expr;
import dev.tieout.embedded.internal.expr.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an aggregate or window call has besides its arguments.
 *
 * @param withinGroup the keys of WITHIN GROUP (ORDER BY …)
 * @param filter which rows count, for PIVOT
 * @param window its OVER clause, if it has one
 */
public record Over(
        boolean distinct,
        boolean ignoreNulls,
        List<SortKey> withinGroup,
        @Nullable Expr filter,
        @Nullable Window window) {
    public static final Over NONE = new Over(false, false, List.of(), null, null);
    private static final BigInteger LARGEST_HUGEINT = BigInteger.TWO.pow(127).subtract(BigInteger.ONE);

    /** One key of an ORDER BY: a value, and what it is sorted by. */
    public record SortKey(Expr value, Expr key, boolean descending, boolean nullsFirst) {
        public String direction() {
            return (descending ? " DESC" : " ASC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
        }

        /** Returns a key of the same order in which a value above all others stands for NULL, if there is such a value. */
        private SortKey withoutNullsFirst() {
            Type type = key.type();
            Expr above = descending && nullsFirst ? aboveAll(type) : null;
            return above == null
                    ? this
                    : new SortKey(
                            value,
                            Expr.of(type, "coalesce({0}, {1})", Expr.cast(above.type(), "{0}", key), above),
                            true,
                            false);
        }

        private static @Nullable Expr aboveAll(Type type) {
            if (type.is(Type.Kind.NUMBER) && type.precision() < Type.MAX_DIGITS) {
                int digits = type.precision() < Type.NARROW_DIGITS ? Type.NARROW_DIGITS : Type.MAX_DIGITS;
                return Expr.literal(
                        new BigDecimal(BigInteger.TEN.pow(digits).subtract(BigInteger.ONE), type.scale()),
                        Type.number(digits, type.scale()));
            }
            if (type.sql().equals("HUGEINT") || (type.is(Type.Kind.NUMBER) && type.scale() == 0)) {
                // Any type that DuckDB holds as a HUGEINT serves.
                return new Expr(LARGEST_HUGEINT.toString(), Type.NTZ);
            }
            return type.is(Type.Kind.DATE) ? new Expr("DATE 'infinity'", type) : null;
        }

        public static String orderBy(List<SortKey> keys) {
            return keys.isEmpty()
                    ? ""
                    : keys.stream()
                            .map(one -> one.key + one.direction())
                            .collect(Collectors.joining(", ", " ORDER BY ", ""));
        }
    }

    /** An OVER clause. The frame is DuckDB's SQL, or empty for the default. */
    public record Window(List<Expr> partition, List<SortKey> order, String frame) {
        static final String WHOLE_PARTITION = "ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING";

        /** Tells whether it has the frame that ORDER BY implies. */
        boolean isCumulative() {
            return !order.isEmpty()
                    && (frame.isEmpty() || frame.equals("RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW"));
        }

        /** DuckDB finds each partition's first rows without sorting the rest only if the one key has its NULLs last. */
        Window forRanking() {
            return new Window(
                    partition, order.size() == 1 ? List.of(order.get(0).withoutNullsFirst()) : order, "");
        }

        Window withFrame(String other) {
            return new Window(partition, order, other);
        }

        String sql() {
            return " OVER (" + (partition.isEmpty() ? "" : "PARTITION BY " + Expr.join(", ", partition))
                    + SortKey.orderBy(order) + " " + frame + ")";
        }
    }

    Over withoutDistinct() {
        return new Over(false, ignoreNulls, withinGroup, filter, window);
    }

    /** Returns a call of one of DuckDB's aggregates, with this call's DISTINCT, filter and window. */
    String apply(String function, Object arguments) {
        return function + "(" + (distinct ? "DISTINCT " : "") + arguments + ")"
                + (filter == null ? "" : " FILTER (WHERE " + filter + ")")
                + (window == null ? "" : window.sql());
    }
}
