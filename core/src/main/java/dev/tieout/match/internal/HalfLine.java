package dev.tieout.match.internal;

import java.math.BigInteger;

/** The window of an order comparison: everything below or above the reference. */
public enum HalfLine implements Window {
    BELOW(true, -1),
    UP_TO(true, 0),
    FROM(false, 0),
    ABOVE(false, 1);

    private final boolean downward;
    private final int offset;

    HalfLine(boolean downward, int offset) {
        this.downward = downward;
        this.offset = offset;
    }

    @Override
    public BigInteger low(BigInteger reference) {
        return downward ? SymmetricWindow.UNLIMITED.negate() : reference.add(BigInteger.valueOf(offset));
    }

    @Override
    public BigInteger high(BigInteger reference) {
        return downward ? reference.add(BigInteger.valueOf(offset)) : SymmetricWindow.UNLIMITED;
    }

    @Override
    public long low(long reference) {
        return downward ? Long.MIN_VALUE : reference == Long.MAX_VALUE ? reference : reference + offset;
    }

    @Override
    public long high(long reference) {
        return !downward ? Long.MAX_VALUE : reference == Long.MIN_VALUE ? reference : reference + offset;
    }
}
