package dev.tieout.match.internal;

import dev.tieout.table.internal.column.Values;
import java.math.BigDecimal;
import java.math.BigInteger;

/** A window that reaches equally far both ways. Values are whole, so rounding the reach down loses none. */
final class SymmetricWindow implements Window {
    /** Further than any two stored values can be apart. */
    static final BigInteger UNLIMITED = BigInteger.ONE.shiftLeft(8 * Values.MAX_DIGITS);

    /** Accepts every value. */
    static final SymmetricWindow ANY = new SymmetricWindow(BigDecimal.ZERO, UNLIMITED, UNLIMITED);

    private static final long SMALL = 1L << 61;

    private final BigInteger numerator;
    private final BigInteger denominator;
    private final BigInteger constant;
    private final BigInteger atZero;
    private final long smallNumerator;
    private final long smallDenominator;
    private final long smallConstant;
    private final long largestSmallReference;

    /** Reaches fraction * |reference| + constant, or atZero from a reference of 0. */
    SymmetricWindow(BigDecimal fraction, BigInteger constant, BigInteger atZero) {
        this.numerator = fraction.unscaledValue();
        this.denominator = BigInteger.TEN.pow(fraction.scale());
        this.constant = constant;
        this.atZero = atZero;
        this.smallNumerator = Window.saturate(numerator);
        this.smallDenominator = Window.saturate(denominator);
        this.smallConstant = Window.saturate(constant);
        this.largestSmallReference =
                smallDenominator < SMALL && smallConstant < SMALL ? SMALL / Math.max(1, smallNumerator) : 0;
    }

    @Override
    public BigInteger low(BigInteger reference) {
        return reference.subtract(reach(reference));
    }

    @Override
    public BigInteger high(BigInteger reference) {
        return reference.add(reach(reference));
    }

    @Override
    public long low(long reference) {
        return isSmall(reference)
                ? reference - reach(reference)
                : isUnlimited() ? Long.MIN_VALUE : Window.saturate(low(BigInteger.valueOf(reference)));
    }

    @Override
    public long high(long reference) {
        return isSmall(reference)
                ? reference + reach(reference)
                : isUnlimited() ? Long.MAX_VALUE : Window.saturate(high(BigInteger.valueOf(reference)));
    }

    private BigInteger reach(BigInteger reference) {
        return reference.signum() == 0
                ? atZero
                : reference.abs().multiply(numerator).divide(denominator).add(constant);
    }

    private long reach(long reference) {
        return Math.abs(reference) * smallNumerator / smallDenominator + smallConstant;
    }

    private boolean isSmall(long reference) {
        return reference != 0 && -largestSmallReference <= reference && reference <= largestSmallReference;
    }

    private boolean isUnlimited() {
        return constant.bitLength() > Long.SIZE;
    }
}
