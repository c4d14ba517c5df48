package dev.tieout.store.internal;

import dev.tieout.close.CloseEvent;
import dev.tieout.close.CloseEvent.Kind;
import dev.tieout.close.CloseState;
import dev.tieout.close.CloseTerms;
import dev.tieout.close.PeriodClose;
import dev.tieout.close.SideAmounts;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.store.CloseSummary;
import dev.tieout.store.Shelf;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Closes, each as a document of its terms, a reconciliation and a summary. The document's row is the lock of all three. */
public record CloseShelf(Place place) implements Shelf<PeriodClose> {
    @Override
    public void save(String name, PeriodClose value) {
        place.write(Place.name(name), sql -> save(sql, name, value));
    }

    private PeriodClose save(Sql sql, String name, PeriodClose close) throws SQLException {
        Documents documents = new Documents(sql, place);
        Optional<CloseTerms> stored = documents.claim(name) ? Optional.empty() : terms(sql, name);
        if (stored.isEmpty()) {
            requireFreePeriod(sql, name, close);
        }
        List<CloseEvent> steps = newSteps(name, stored, close);
        StoredReconciliation.Saved saved = rows(sql, name).save(close.reconciliation());
        if (steps.isEmpty() && saved.state().isEmpty()) {
            return close;
        }
        CloseState before = stored.map(CloseTerms::state).orElse(CloseState.DRAFT);
        boolean staysSigned = before != CloseState.DRAFT
                && !hasAny(steps, Kind.REOPENED)
                && (before == CloseState.APPROVED || !hasAny(steps, Kind.CHANGED));
        if (staysSigned
                && (saved.state().isPresent()
                        || (before == CloseState.APPROVED
                                && !stored.orElseThrow().digest().equals(close.digest())))) {
            throw Saving.conflict(name, "it has been " + before.label().toLowerCase(Locale.ROOT) + " meanwhile.");
        }
        if (!steps.isEmpty()
                && saved.head().lastEntry() != close.reconciliation().version()) {
            throw Saving.conflict(
                    name, "others have worked on its rows meanwhile. Load it again, and repeat your changes.");
        }
        if (close.terms().basis().isEmpty()
                && close.state() != CloseState.DRAFT
                && hasAny(steps, Kind.PREPARED, Kind.APPROVED)) {
            requireSameBalances(sql, name, close);
        }
        PeriodClose now = steps.isEmpty()
                ? PeriodClose.restore(
                        stored.orElseThrow(), saved.state().orElseThrow().reconciliation())
                : close;
        documents.put(name, CloseForm.write(now.terms()).toString());
        new Summaries(sql, place).put(name, now.account(), ListedClose.write(name, now));
        now = marked(sql, name, now);
        if (stored.isPresent()
                && now.needsAnotherLook()
                && now.state() != CloseState.DRAFT
                && hasAny(steps, Kind.PREPARED, Kind.APPROVED)) {
            throw Saving.conflict(
                    name, "an earlier period has changed meanwhile, so it needs another look before anyone signs it.");
        }
        return now;
    }

    private static boolean hasAny(List<CloseEvent> steps, Kind... kinds) {
        return steps.stream().map(CloseEvent::kind).anyMatch(List.of(kinds)::contains);
    }

    /** Returns the steps that the store lacks. A writer that is behind has none. */
    private static List<CloseEvent> newSteps(String name, Optional<CloseTerms> stored, PeriodClose close) {
        if (stored.isPresent() && !stored.get().id().equals(close.terms().id())) {
            throw Saving.conflict(name, "another close has that name.");
        }
        List<CloseEvent> theirs = stored.map(CloseTerms::history).orElse(List.of());
        List<CloseEvent> own = close.history();
        int shared = Math.min(theirs.size(), own.size());
        if (!theirs.subList(0, shared).equals(own.subList(0, shared))) {
            throw Saving.conflict(
                    name,
                    "it has changed meanwhile (" + theirs.get(theirs.size() - 1)
                            + ") Load it again, and repeat your changes.");
        }
        return own.subList(shared, own.size());
    }

    /** A period may start afresh, as it must under a new spec, but not with other balances than the last one closed at. */
    private void requireSameBalances(Sql sql, String name, PeriodClose close) throws SQLException {
        Function<SideAmounts, List<List<BigDecimal>>> values =
                amounts -> Stream.of(amounts.source1(), amounts.source2())
                        .map(side -> side.values().stream()
                                .filter(amount -> amount.signum() != 0)
                                .map(BigDecimal::stripTrailingZeros)
                                .toList())
                        .toList();
        for (ListedClose other : ofAccount(sql, close.account())) {
            if (other.summary().last().plusDays(1).equals(close.first())) {
                SideAmounts closedAt = terms(sql, other.summary().name())
                        .orElseThrow(() -> Require.invalid("The period before is missing."))
                        .closing();
                if (!values.apply(closedAt).equals(values.apply(close.terms().opening()))) {
                    throw Saving.conflict(
                            name,
                            "it does not open where "
                                    + Names.quote(other.summary().name()) + " closed: " + closedAt
                                    + ". Start it with next.");
                }
            }
        }
    }

    /** Under another name, a second close of the same days would stand in for an approved one. */
    private void requireFreePeriod(Sql sql, String name, PeriodClose close) throws SQLException {
        Place.checked(close.account(), "A stored account's name");
        for (ListedClose other : ofAccount(sql, close.account())) {
            if (!other.summary().first().isAfter(close.last())
                    && !other.summary().last().isBefore(close.first())) {
                throw Saving.conflict(
                        name,
                        Names.quote(other.summary().name()) + " already closes that account from "
                                + other.summary().first() + " to "
                                + other.summary().last() + ".");
            }
        }
    }

    @Override
    public PeriodClose update(String name, UnaryOperator<PeriodClose> change) {
        return place.write(Place.name(name), sql -> {
            new Documents(sql, place).lock(name);
            Optional<PeriodClose> close = find(sql, name);
            if (close.isEmpty()) {
                throw new Catalogue(sql, place).notFound(name);
            }
            return save(sql, name, Place.changed(close.get(), change));
        });
    }

    @Override
    public Optional<PeriodClose> find(String name) {
        return place.read(Place.name(name), sql -> find(sql, name));
    }

    private Optional<PeriodClose> find(Sql sql, String name) throws SQLException {
        Optional<CloseTerms> terms = terms(sql, name);
        if (terms.isEmpty()) {
            return Optional.empty();
        }
        Snapshot rows = rows(sql, name).find().orElseThrow(() -> Require.invalid("Its rows are missing."));
        return Optional.of(marked(sql, name, PeriodClose.restore(terms.get(), rows.reconciliation())));
    }

    private PeriodClose marked(Sql sql, String name, PeriodClose close) throws SQLException {
        List<ListedClose> listed = ofAccount(sql, close.account());
        // A period before that cannot be found was never saved, unless its row is damaged.
        boolean isWhole = listed.stream()
                .allMatch(one ->
                        one.basis().isEmpty() || listed.stream().anyMatch(other -> one.follows(other.summary())));
        return close.needingAnotherLook(ListedClose.marked(isWhole ? listed : all(sql)).stream()
                .filter(summary -> summary.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Require.invalid("Its summary is missing."))
                .needsAnotherLook());
    }

    @Override
    public List<String> list() {
        return place.names();
    }

    public List<CloseSummary> summaries() {
        return place.read("A summary", sql -> ListedClose.marked(all(sql)));
    }

    private List<ListedClose> all(Sql sql) throws SQLException {
        List<ListedClose> all = new Summaries(sql, place).all(ListedClose::read);
        Require.that(all.size() == new Catalogue(sql, place).names().size(), "A summary is missing.");
        return all;
    }

    @Override
    public boolean delete(String name) {
        return place.write(Place.name(name), sql -> {
            Documents documents = new Documents(sql, place);
            documents.lock(name);
            Optional<CloseTerms> terms = terms(sql, name);
            if (terms.isEmpty()) {
                return false;
            }
            if (terms.get().state() == CloseState.APPROVED) {
                throw new TieoutException(
                        Code.ACTION_REFUSED, Names.quote(name) + " is approved, and cannot be deleted.");
            }
            documents.delete(name);
            for (ListedClose other : ofAccount(sql, terms.get().account())) {
                if (!other.basis().isEmpty()
                        && other.summary().first().equals(terms.get().last().plusDays(1))) {
                    throw new TieoutException(
                            Code.ACTION_REFUSED,
                            Names.quote(name) + " cannot be deleted while "
                                    + Names.quote(other.summary().name()) + " follows on from it.");
                }
            }
            new Summaries(sql, place).delete(name);
            return rows(sql, name).delete();
        });
    }

    private Optional<CloseTerms> terms(Sql sql, String name) throws SQLException {
        return new Documents(sql, place).find(name).map(Json::parse).map(CloseForm::read);
    }

    private List<ListedClose> ofAccount(Sql sql, String account) throws SQLException {
        return new Summaries(sql, place).ofAccount(account, ListedClose::read);
    }

    /** No tenant's name has a control character, so no shelf of reconciliations can reach these. */
    private StoredReconciliation rows(Sql sql, String name) {
        return new StoredReconciliation(
                sql, new Place(place.database(), place.tenant() + "\tcloses", Place.RECONCILIATIONS), name);
    }

    @Override
    public String toString() {
        return place.toString();
    }
}
