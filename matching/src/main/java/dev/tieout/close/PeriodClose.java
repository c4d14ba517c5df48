package dev.tieout.close;

import dev.tieout.close.CloseEvent.Kind;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Refresh;
import dev.tieout.reconcile.internal.CarryForward;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.table.StatementPeriod;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One account's reconciliation for one period, with its balances and its sign-off. Source1 is the books and source2 the
 * bank. Immutable and safe to share between threads: a change returns a new value.
 *
 * <pre>{@code
 * PeriodClose january = PeriodClose.of("Bank 1920", first, last, result)
 *         .opening(bookOpening, bankOpening).closing(bookClosing, bankClosing)
 *         .prepare("clerk").approve("lead");
 * PeriodClose february = january.next(lastOfFebruary, newLedgerRows, newBankRows);
 * }</pre>
 *
 * <p>Every method that changes a close fails with {@code ACTION_REFUSED} if it is approved, and makes a prepared one a
 * draft again.
 */
public final class PeriodClose {
    private final ImmutableCloseTerms terms;
    private final Reconciliation reconciliation;
    private final boolean needsAnotherLook;

    private PeriodClose(CloseTerms terms, Reconciliation reconciliation, boolean needsAnotherLook) {
        this.terms = ImmutableCloseTerms.copyOf(terms);
        this.reconciliation = reconciliation;
        this.needsAnotherLook = needsAnotherLook;
    }

    /**
     * Starts an account's first period. It has the balances that the sources' files give.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if no column is known to be the amount, the account has no name,
     *     or the period ends before it starts
     */
    public static PeriodClose of(String account, LocalDate first, LocalDate last, Reconciliation reconciliation) {
        Require.that(!account.isBlank(), "A close needs the name of its account.");
        Require.that(
                reconciliation.roles().amount().isPresent(),
                "A close proves amounts, but no column is known to be the amount. Name it with MatchSpec.withAmount.");
        IntFunction<Table> source = side -> side == 0 ? reconciliation.source1() : reconciliation.source2();
        Map<String, String> doubts = new TreeMap<>(Doubts.aboutClosing(0, source.apply(0), last));
        doubts.putAll(Doubts.aboutClosing(1, source.apply(1), last));
        CloseTerms terms = started(account, first, last)
                .withOpening(SideAmounts.of(side -> NewRows.balancesOf(source.apply(side), Table::openingBalance)))
                .withClosing(SideAmounts.of(side -> NewRows.balancesOf(source.apply(side), Table::closingBalance)))
                .withDoubts(doubts);
        return new PeriodClose(terms, reconciliation, false).logging("", Kind.STARTED, "Started.");
    }

    private static ImmutableCloseTerms started(String account, LocalDate first, LocalDate last) {
        StatementPeriod days = new StatementPeriod(first, last);
        return ImmutableCloseTerms.copyOf(new CloseTerms.Builder()
                .id(UUID.randomUUID().toString())
                .account(account.strip())
                .first(days.first())
                .last(days.last())
                .opening(SideAmounts.NONE)
                .closing(SideAmounts.NONE)
                .build());
    }

    /**
     * Puts a stored close together.
     *
     * @throws TieoutException with {@code ALTERED} if it is approved and no longer fits its digest
     */
    public static PeriodClose restore(CloseTerms terms, Reconciliation reconciliation) {
        PeriodClose close = new PeriodClose(terms, reconciliation, false);
        if (close.state() == CloseState.APPROVED
                && !terms.digest().equals(Optional.of(CloseDigests.ofContent(terms, reconciliation)))) {
            throw new TieoutException(
                    Code.ALTERED, terms + " was altered after it was approved: it does not fit its digest.");
        }
        return close;
    }

    /** Sets the opening balances of an account with one currency. Null keeps what is known of that side. */
    public PeriodClose opening(@Nullable BigDecimal source1, @Nullable BigDecimal source2) {
        return opening("", source1, source2);
    }

    /**
     * Sets the opening balances in one currency. Null keeps what is known of that side.
     *
     * @throws TieoutException with {@code ACTION_REFUSED} if the period before closed at others
     */
    public PeriodClose opening(String currency, @Nullable BigDecimal source1, @Nullable BigDecimal source2) {
        SideAmounts opening = replaced(terms.opening(), currency, source1, source2);
        refuseUnless(
                terms.basis().isEmpty() || opening.agreesWith(terms.opening()),
                "opens with the balances at which the period before closed: " + terms.opening() + ".");
        return changed(
                confirming("opening", source1, source2).withOpening(opening),
                reconciliation,
                "Opening balances: " + opening + ".");
    }

    /** Sets the closing balances of an account with one currency. Null keeps what is known of that side. */
    public PeriodClose closing(@Nullable BigDecimal source1, @Nullable BigDecimal source2) {
        return closing("", source1, source2);
    }

    /** Sets the closing balances in one currency. Null keeps what is known of that side. */
    public PeriodClose closing(String currency, @Nullable BigDecimal source1, @Nullable BigDecimal source2) {
        SideAmounts closing = replaced(terms.closing(), currency, source1, source2);
        return changed(
                confirming("closing", source1, source2).withClosing(closing),
                reconciliation,
                "Closing balances: " + closing + ".");
    }

    private ImmutableCloseTerms confirming(String balance, @Nullable BigDecimal source1, @Nullable BigDecimal source2) {
        return terms.withDoubts(
                Doubts.without(terms.doubts(), balance, side -> (side == 0 ? source1 : source2) != null));
    }

    private SideAmounts replaced(
            SideAmounts known, String currency, @Nullable BigDecimal source1, @Nullable BigDecimal source2) {
        String key = Snapshot.currencyKey(currency);
        Require.that(
                !key.isEmpty() || statement().currencyCount() == 1,
                "The account has several currencies, so name the one of these balances.");
        return known.with(key, source1, source2);
    }

    /**
     * Says which rows of a first period were already outstanding when it began. They explain the gap between the opening
     * balances, and are no part of the proof.
     *
     * @throws TieoutException with {@code ACTION_REFUSED} if there is no such row, or a period comes before this one
     */
    public PeriodClose broughtForward(long... ids) {
        refuseUnless(terms.basis().isEmpty(), "takes its outstanding rows from the period before.");
        List<Long> known = Arrays.stream(ids)
                .distinct()
                .mapToObj(id -> reconciliation.row(id).id())
                .toList();
        return changed(
                terms.withBroughtForward(known),
                reconciliation,
                "Brought forward: " + Wording.some("row", known) + ".");
    }

    /**
     * Works on the rows: {@code close.work(rows -> rows.by("clerk").matchManually(4, 9))}.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if the function gives a reconciliation that does not come from
     *     this one
     */
    public PeriodClose work(UnaryOperator<Reconciliation> change) {
        Reconciliation worked = change.apply(reconciliation);
        Require.that(
                CarryForward.continues(worked, reconciliation),
                "A close keeps its own reconciliation. Change the one that the function is given.");
        if (worked.version() == reconciliation.version() || state() == CloseState.DRAFT) {
            return new PeriodClose(terms, worked, needsAnotherLook);
        }
        return changed(terms, worked, "Its rows were worked on.");
    }

    private PeriodClose changed(CloseTerms newTerms, Reconciliation rows, String detail) {
        refuseUnless(state() != CloseState.APPROVED, "is approved, and cannot be changed. Reopen it first.");
        return new PeriodClose(newTerms, rows, needsAnotherLook)
                .logging("", Kind.CHANGED, detail + (state() == CloseState.PREPARED ? " It is a draft again." : ""));
    }

    /**
     * Starts the next period. Open rows and Known Exceptions come along with their IDs and notes, and meet the new rows under
     * the same spec and rules. Rows that an earlier statement had are left out. The opening balances are this period's closing
     * ones, and the closing balances those of the new files.
     *
     * @throws TieoutException with {@code ACTION_REFUSED} if a statement is missing in between, or a difference is
     *     unexplained; with {@code INVALID_ARGUMENT} if a SQL rule has work, which needs the other overload
     */
    public PeriodClose next(LocalDate last, Table source1, Table source2) {
        return next(last, source1, source2, refresh -> refresh);
    }

    /** As {@link #next(LocalDate, Table, Table)}, with more for the refresh: {@code refresh -> refresh.runningRulesOn(engine)}. */
    public PeriodClose next(LocalDate last, Table source1, Table source2, UnaryOperator<Refresh> settings) {
        CloseTerms days = started(account(), last().plusDays(1), last);
        Handover handover = handover();
        Handover.Intake intake = handover.take(source1, source2, last);
        Reconciliation rows = handover.outstandingAlone().refresh(settings.apply(intake.refresh()));
        return new PeriodClose(handover.into(days, intake, rows), rows, needsAnotherLook)
                .logging("", Kind.STARTED, "Started after " + terms + "." + intake.remark());
    }

    /** A difference that nothing explains would otherwise leave the books with its match. */
    private Handover handover() {
        refuseUnless(
                reconciliation.unexplained().rowCount() == 0,
                "has an unexplained difference, which cannot be carried forward. Adjust it, or undo its match.");
        return new Handover(this);
    }

    /**
     * Takes this period's files again, after they or the period before were corrected. What is unchanged stands.
     *
     * @throws TieoutException as {@link #next(LocalDate, Table, Table)} does, and with {@code INVALID_ARGUMENT} if that period
     *     does not come right before this one
     */
    public PeriodClose refresh(PeriodClose previous, Table source1, Table source2, UnaryOperator<Refresh> settings) {
        Handover handover = following(previous).handover();
        Handover.Intake intake = handover.take(source1, source2, last());
        Reconciliation rows = handover.withDecisions(intake, reconciliation.refresh(settings.apply(intake.refresh())));
        return changed(handover.into(terms, intake, rows), rows, "Took its rows again." + intake.remark())
                .looked(previous);
    }

    /** As the other overload, for a first period. A balance that a file gives replaces the one that was known. */
    public PeriodClose refresh(Table source1, Table source2, UnaryOperator<Refresh> settings) {
        refuseUnless(terms.basis().isEmpty(), "has rows of the period before. Give refresh that period too.");
        PeriodClose read =
                of(account(), first(), last(), reconciliation.refresh(settings.apply(Refresh.of(source1, source2))));
        BinaryOperator<SideAmounts> newer =
                (fresh, known) -> SideAmounts.of(side -> (fresh.side(side).isEmpty() ? known : fresh).side(side));
        return changed(
                terms.withDoubts(read.terms.doubts())
                        .withOpening(newer.apply(read.terms.opening(), terms.opening()))
                        .withClosing(newer.apply(read.terms.closing(), terms.closing())),
                read.reconciliation,
                "Took its rows again.");
    }

    /**
     * Signs the close as its preparer. Outstanding rows are allowed.
     *
     * @throws TieoutException with {@code ACTION_REFUSED} unless it is a draft whose statement has no
     *     {@linkplain CloseStatement#faults() faults}, and that needs no other look
     */
    public PeriodClose prepare(String who) {
        requireSignable(who, CloseState.DRAFT, "prepared");
        List<String> faults = statement().faults();
        refuseUnless(faults.isEmpty(), "cannot be prepared. " + String.join(" ", faults));
        return logging(who, Kind.PREPARED, "Prepared.");
    }

    /**
     * Signs the close as its approver, and fixes its {@link #digest()}.
     *
     * @throws TieoutException with {@code ACTION_REFUSED} unless somebody else has prepared it, and it needs no other look
     */
    public PeriodClose approve(String who) {
        requireSignable(who, CloseState.PREPARED, "approved");
        refuseUnless(
                !who.strip().equalsIgnoreCase(prepared().orElseThrow().who().strip()),
                "was prepared by " + who + ", so somebody else must approve it.");
        String digest = CloseDigests.ofContent(terms, reconciliation);
        return new PeriodClose(terms.withDigest(digest), reconciliation, false)
                .logging(who, Kind.APPROVED, "Approved, with the digest " + digest + ".");
    }

    private void requireSignable(String who, CloseState from, String done) {
        requireName(who);
        refuseUnless(
                state() == from,
                "is " + state().label().toLowerCase(Locale.ROOT).replace("draft", "a draft") + ", so it cannot be "
                        + done + ".");
        refuseUnless(
                !needsAnotherLook,
                "needs another look, because an earlier period has changed. Say that you looked again, or refresh it.");
    }

    /**
     * Makes an approved close a draft again. A store then marks the account's later periods as needing another look.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} without a name and a reason, or {@code ACTION_REFUSED} unless it
     *     is approved
     */
    public PeriodClose reopen(String who, String reason) {
        requireName(who);
        Require.that(!reason.isBlank(), "Reopening a close needs a reason.");
        refuseUnless(state() == CloseState.APPROVED, "is not approved, so there is nothing to reopen.");
        return new PeriodClose(terms.withDigest(Optional.empty()), reconciliation, needsAnotherLook)
                .logging(who, Kind.REOPENED, "Reopened: " + reason);
    }

    /**
     * Returns this close, marked as needing another look if that period has changed since this one took over from it. A
     * store does this by itself.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if that period does not come right before this one
     */
    public PeriodClose after(PeriodClose previous) {
        return needingAnotherLook(following(previous).needsAnotherLook
                || !previous.revision().equals(terms.basis().orElseThrow().revision()));
    }

    /** Returns this close with or without the mark that {@link #after} gives. It is for stores. */
    public PeriodClose needingAnotherLook(boolean needs) {
        return new PeriodClose(terms, reconciliation, needs);
    }

    /**
     * Confirms that the period before, as it is now, hands over what it did. An approved close stays approved.
     *
     * @throws TieoutException with {@code ACTION_REFUSED} if its closing balances or outstanding rows are others now, which
     *     {@link #refresh} takes in
     */
    public PeriodClose lookedAgain(String who, PeriodClose previous) {
        requireName(who);
        CloseTerms.Basis now = following(previous).handover().basis();
        refuseUnless(
                now.digest().equals(terms.basis().orElseThrow().digest()),
                "took over other balances or outstanding rows than " + previous.terms
                        + " has now. Refresh it, after reopening it if need be.");
        return new PeriodClose(terms.withBasis(now), reconciliation, false)
                .logging(who, Kind.LOOKED_AGAIN, "Looked again after a change to " + previous.terms + ".")
                .looked(previous);
    }

    private PeriodClose looked(PeriodClose previous) {
        return needingAnotherLook(previous.needsAnotherLook);
    }

    private PeriodClose following(PeriodClose previous) {
        Require.that(
                terms.basis().isPresent()
                        && previous.account().equals(account())
                        && previous.last().plusDays(1).equals(first()),
                terms + " does not follow " + previous.terms + ".");
        return previous;
    }

    /** Returns the account's name. */
    public String account() {
        return terms.account();
    }

    /** Returns the first day. */
    public LocalDate first() {
        return terms.first();
    }

    /** Returns the last day, which is included. */
    public LocalDate last() {
        return terms.last();
    }

    /** Returns the period's rows and those brought forward. To change them, see {@link #work}. */
    public Reconciliation reconciliation() {
        return reconciliation;
    }

    /** Works out the proof and the statement. */
    public CloseStatement statement() {
        return new CloseStatement(terms, reconciliation);
    }

    /** Returns how far it has been signed off. */
    public CloseState state() {
        return terms.state();
    }

    /** Returns who prepared it and when, unless it is a draft. */
    public Optional<CloseEvent> prepared() {
        return terms.latest(Kind.PREPARED).filter(event -> state() != CloseState.DRAFT);
    }

    /** Returns who approved it and when, while it is approved. */
    public Optional<CloseEvent> approved() {
        return terms.latest(Kind.APPROVED).filter(event -> state() == CloseState.APPROVED);
    }

    /** Returns the SHA-256 of its balances, rows, decisions and input files, while it is approved. It is no signature. */
    public Optional<String> digest() {
        return terms.digest();
    }

    /** Returns every step, oldest first. */
    public List<CloseEvent> history() {
        return terms.history();
    }

    /** Tells whether an earlier period has been reopened or changed since this one took over. */
    public boolean needsAnotherLook() {
        return needsAnotherLook;
    }

    /** Returns a text that is another after every change and reopening, but not after a signature. */
    public String revision() {
        return CloseDigests.ofRevision(terms, reconciliation);
    }

    /** Returns all of it but its reconciliation, for a store. */
    public CloseTerms terms() {
        return terms;
    }

    private PeriodClose logging(String who, Kind kind, String detail) {
        CloseEvent event =
                new CloseEvent(Snapshot.of(reconciliation).options().clock().instant(), who, kind, detail);
        return new PeriodClose(
                terms.withHistory(Lists.plus(history(), List.of(event))), reconciliation, needsAnotherLook);
    }

    private static void requireName(String who) {
        Require.that(!who.isBlank(), "A sign-off needs a name.");
    }

    private void refuseUnless(boolean allowed, String why) {
        if (!allowed) {
            throw new TieoutException(Code.ACTION_REFUSED, "The close of " + terms + " " + why);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PeriodClose that
                && terms.equals(that.terms)
                && reconciliation.equals(that.reconciliation);
    }

    @Override
    public int hashCode() {
        return terms.id().hashCode();
    }

    /** Returns the state in a line, such as "Approved by lead, prepared by clerk." */
    public String signOff() {
        return state().label()
                + approved().map(event -> " by " + event.who() + ", prepared").orElse("")
                + prepared().map(event -> " by " + event.who()).orElse("") + "."
                + (needsAnotherLook ? " It needs another look, because an earlier period has changed." : "");
    }

    @Override
    public String toString() {
        return terms + ": " + signOff() + "\n" + statement();
    }
}
