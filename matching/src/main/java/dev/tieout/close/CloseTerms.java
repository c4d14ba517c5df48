package dev.tieout.close;

import dev.tieout.table.internal.spec.HiddenImplementation;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** All of a close but its reconciliation, as a store keeps it. Immutable. */
@Value.Immutable
@HiddenImplementation
public abstract class CloseTerms {
    CloseTerms() {}

    /**
     * What a period took over from the one before.
     *
     * @param revision that period's {@link PeriodClose#revision()} at the time
     * @param digest of its closing balances, outstanding rows and settled differences
     * @param proved whether its statement had no fault
     */
    public record Basis(String revision, String digest, boolean proved) {}

    /** Returns what tells this close from any other of the same account and days. */
    public abstract String id();

    /** Returns the account's name. */
    public abstract String account();

    /** Returns the first day. */
    public abstract LocalDate first();

    /** Returns the last day, which is included. */
    public abstract LocalDate last();

    /** Returns the balances before the first day. */
    public abstract SideAmounts opening();

    /** Returns the balances after the last day. */
    public abstract SideAmounts closing();

    /** Returns why a balance from a file needs confirming, under a key such as "closing2". */
    public abstract Map<String, String> doubts();

    /** Returns the IDs of the rows that belong to earlier periods. */
    public abstract List<Long> broughtForward();

    /** Returns, for the highest ID of each earlier period that still has such a row, that period's last day. */
    public abstract Map<Long, LocalDate> earlierPeriods();

    /** Returns what earlier periods' adjustments, tolerances and Resolved rows have left between the balances, by currency. */
    public abstract Map<String, BigDecimal> settledBefore();

    /** Returns what was taken over from the period before, if there is one. */
    public abstract Optional<Basis> basis();

    /** Returns the steps so far, oldest first. */
    public abstract List<CloseEvent> history();

    /** Returns the digest that the approval fixed, while it is approved. */
    public abstract Optional<String> digest();

    /** Returns how far the history has come. */
    public final CloseState state() {
        CloseState state = CloseState.DRAFT;
        for (CloseEvent event : history()) {
            state = switch (event.kind()) {
                case STARTED, CHANGED, REOPENED -> CloseState.DRAFT;
                case PREPARED -> CloseState.PREPARED;
                case APPROVED -> CloseState.APPROVED;
                case LOOKED_AGAIN -> state;
            };
        }
        return state;
    }

    final Optional<CloseEvent> latest(CloseEvent.Kind kind) {
        return history().stream().filter(event -> event.kind() == kind).reduce((earlier, later) -> later);
    }

    /** Collects terms that were stored. */
    public static final class Builder extends ImmutableCloseTerms.Builder {
        /** Starts with nothing set. */
        public Builder() {}
    }

    @Override
    public final String toString() {
        return account() + ", " + first() + " to " + last();
    }
}
