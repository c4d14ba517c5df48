package dev.tieout.close;

import dev.tieout.close.CloseEvent.Kind;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.internal.ContentDigest;
import dev.tieout.reconcile.internal.Snapshot;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The digests that tell whether a close has changed. Both are stored, so what goes into them is part of the format. */
final class CloseDigests {
    private CloseDigests() {}

    static String ofContent(CloseTerms terms, Reconciliation reconciliation) {
        ContentDigest digest = new ContentDigest()
                .add(terms.account())
                .add(terms.first().toString())
                .add(terms.last().toString());
        Stream.of(terms.opening(), terms.closing())
                .forEach(balances -> digest.add(balances.source1()).add(balances.source2()));
        digest.add(terms.settledBefore()).add(terms.broughtForward().size());
        terms.broughtForward().forEach(id -> digest.add(id.longValue()));
        return digest.add(ContentDigest.of(reconciliation)).hex();
    }

    static String ofRevision(CloseTerms terms, Reconciliation reconciliation) {
        List<CloseEvent> changes = terms.history().stream()
                .filter(event ->
                        Set.of(Kind.STARTED, Kind.CHANGED, Kind.REOPENED).contains(event.kind()))
                .toList();
        Snapshot.Log log = Snapshot.of(reconciliation).log();
        return new ContentDigest()
                .add(terms.id())
                .add(log.size())
                .add(log.token())
                .add(changes.size())
                .add(changes.get(changes.size() - 1).toString())
                .hex();
    }
}
