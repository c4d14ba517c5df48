package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.Overview;
import dev.tieout.reconcile.Verdict;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Says whether the books agree. */
public final class Verdicts {
    private static final String NO_MONEY =
            "No money was checked, because no column is known to be the amount. Name it in the spec.";

    private static final String UNEXPLAINED = " unexplained in ";

    private Verdicts() {}

    static boolean namesDifference(Verdict verdict) {
        return verdict.text().contains(UNEXPLAINED);
    }

    /** The overview may also count exact pairs that a database settled. */
    public static Verdict of(ReconciliationState state, Overview overview) {
        if (overview.total() == 0) {
            return new Verdict(false, "Not reconciled: both sources are empty, which proves nothing.", List.of());
        }
        Optional<Differences> money = state.guard(() -> Differences.of(state));
        List<String> faults = new ArrayList<>();
        if (overview.unreconciled() > 0) {
            faults.add(Wording.count(overview.unreconciled(), "Open row"));
        }
        money.flatMap(Verdicts::unexplained).ifPresent(faults::add);
        String text = faults.isEmpty()
                ? "Reconciled: no row is Open."
                : "Not reconciled: " + String.join(", and ", faults) + ".";
        return new Verdict(faults.isEmpty(), text + (money.isEmpty() ? " " + NO_MONEY : ""), notices(state, overview));
    }

    /** Differences of opposite signs do not excuse each other, so their sizes are added up. */
    private static Optional<String> unexplained(Differences money) {
        int[] matches = money.unexplainedMatches();
        Map<String, BigDecimal> sizes = new TreeMap<>();
        for (int match : matches) {
            money.of(match).forEach((currency, difference) -> sizes.merge(currency, difference.abs(), BigDecimal::add));
        }
        return matches.length == 0
                ? Optional.empty()
                : Optional.of(
                        Differences.describe(sizes) + UNEXPLAINED + Wording.some("Match Id", Rows.asIds(matches)));
    }

    private static List<String> notices(ReconciliationState state, Overview overview) {
        List<String> notices = new ArrayList<>();
        OppositeSigns.notice(state, overview).ifPresent(notices::add);
        List<HistoryEntry> displaced = state.displacedDecisions();
        if (!displaced.isEmpty()) {
            notices.add("Displaced, and not in force: "
                    + Wording.some(
                            "decision",
                            displaced.stream().map(HistoryEntry::number).toList()) + ". restoreDecisions() puts "
                    + (displaced.size() == 1 ? "it" : "them") + " back.");
        }
        if (!state.exhaustedKeys().isEmpty()) {
            notices.add("The subset search ran out of steps for: " + Wording.first(state.exhaustedKeys()));
        }
        return notices;
    }

    /** Throws unless the books agree, and shows the result if it has rows. */
    public static void requireReconciled(Verdict verdict, Overview overview, Object result) {
        if (!verdict.isReconciled()) {
            throw new TieoutException(
                    Code.REQUIREMENT_FAILED, verdict.text() + (overview.total() == 0 ? "" : "\n\n" + result));
        }
    }
}
