package dev.tieout.reconcile;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.ColumnRoles;
import dev.tieout.match.MatchSpec;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.internal.Bridge;
import dev.tieout.reconcile.internal.Inputs;
import dev.tieout.reconcile.internal.ReconciliationState;
import dev.tieout.source.Source;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.spec.Require;
import java.util.List;
import java.util.Optional;

/**
 * The rows of two sources, each with an ID and a status, and the history of how they got it. Immutable and safe to share
 * between threads: a change returns a new value, and a refused one throws and changes nothing. Only Tieout implements
 * this interface.
 *
 * <pre>{@code
 * Reconciliation result = Reconciliation.of(ledger, bank, MatchSpec.on("Invoice", "Ref").and("Amount"));
 * result.by("clerk").matchManually(4, 12).requireReconciled();
 * }</pre>
 *
 * <p>IDs count from 1 through source1 in the order read, and then through source2. Whatever goes through all the rows may
 * fail with {@link Code#TIMED_OUT}, {@link Code#CANCELLED} or {@link Code#LIMIT_EXCEEDED}, as its {@link RunOptions} say.
 */
public interface Reconciliation {
    /**
     * Matches two tables.
     *
     * @throws TieoutException with {@link Code#UNKNOWN_COLUMN} or {@link Code#TYPE_MISMATCH} if the spec does not
     *     fit the tables
     */
    static Reconciliation of(Table source1, Table source2, MatchSpec spec) {
        return of(source1, source2, spec, RunOptions.defaults());
    }

    /** Matches two tables. The options also serve every later change. */
    static Reconciliation of(Table source1, Table source2, MatchSpec spec, RunOptions options) {
        Job job = Job.start(options);
        return ReconciliationState.match(Inputs.of(source1, source2, spec, job), job);
    }

    /**
     * Runs a cross-check's two queries on one source, and matches their rows.
     *
     * @throws TieoutException with a code of {@link QuerySpec#guard} or of {@link Source#execute}, or with
     *     {@link Code#UNKNOWN_COLUMN} or {@link Code#TYPE_MISMATCH} if a condition does not fit the results
     */
    static Reconciliation run(QuerySpec query, Source source) {
        return run(query, source, source);
    }

    /** As {@link #run(QuerySpec, Source)}. The options also serve every later change. */
    static Reconciliation run(QuerySpec query, Source source, RunOptions options) {
        return run(query, source, source, options);
    }

    /** Runs a cross-check's first query on one source and its second on another, and matches their rows. */
    static Reconciliation run(QuerySpec query, Source source1, Source source2) {
        return run(query, source1, source2, RunOptions.defaults());
    }

    /** Runs a cross-check. The options also serve every later change. */
    static Reconciliation run(QuerySpec query, Source source1, Source source2, RunOptions options) {
        Job job = Job.start(options);
        return ReconciliationState.match(Inputs.fetch(query, source1, source2, job), job);
    }

    /** Returns source1's rows as they were given. */
    Table source1();

    /** Returns source2's rows as they were given. */
    Table source2();

    /** Returns the spec, and the SQL and sources if a query gave the rows. */
    RunDetails details();

    /** Returns the number of rows with each status. */
    Overview overview();

    /**
     * Returns every row, in the order read. The columns are ID, STATUS, MATCH_ID, SUB_STATUS, MATCH_SIDE and MATCHED_BY,
     * then those of both sources: shared where name and type agree, and ending in _1 and _2 where only the name does. A
     * data column with one of those six names gets the prefix DATA_.
     */
    Table rows();

    /** Returns the rows with this status, in the columns of {@link #rows()}. */
    Table rows(Status status);

    /**
     * Returns more about each of {@link #rows()}, in the same order: ID; REASON and EXPLANATION for Open rows; SET_BY,
     * the pass, rule or person behind the status; DECIDED_BY and DECIDED_AT of a decision that has not lapsed; the last NOTE; FIRST_SEEN;
     * AGE_DAYS as of today, from the row's own date where the {@link #roles()} have one; and ORIGIN, such as "bank.csv, line 7".
     */
    Table annotations();

    /**
     * Returns where one row stands.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} if there is no such row
     */
    RowStatus row(long id);

    /** Returns the IDs of the rows under a Match Id, or none if there is no such match. */
    List<Long> rowsOfMatch(long matchId);

    /** Returns the keys where a subset search ran out of steps. Their rows were left Open by that pass. */
    List<String> exhaustedKeys();

    /** Returns the columns of the amount, the currency and the date: those that the spec declares, or else shows. */
    ColumnRoles roles();

    /**
     * Bridges the totals of the amount.
     *
     * @throws TieoutException with {@link Code#INVALID_ARGUMENT} if no column is known to be the amount
     */
    default Totals totals() {
        ColumnPair amount = roles().amount()
                .orElseThrow(() -> Require.invalid(
                        "No column is known to be the amount. Name it here, or with MatchSpec.withAmount."));
        return totals(amount.source1(), amount.source2());
    }

    /**
     * Bridges the totals of an amount column that both sources have.
     *
     * @throws TieoutException with {@link Code#UNKNOWN_COLUMN}, or {@link Code#TYPE_MISMATCH} unless it holds
     *     finite numbers
     */
    default Totals totals(String amount) {
        return totals(amount, amount);
    }

    /**
     * Bridges the totals of source1's and source2's amount column.
     *
     * @throws TieoutException with {@link Code#UNKNOWN_COLUMN}, or {@link Code#TYPE_MISMATCH} unless they hold
     *     finite numbers
     */
    default Totals totals(String source1Amount, String source2Amount) {
        return new Totals(new Bridge(ReconciliationState.of(this), new ColumnPair(source1Amount, source2Amount)));
    }

    /** Works out why each Open row is Open, in the order of {@link #rows()}. */
    List<Explanation> explanations();

    /**
     * Works out why one Open row is Open. For many rows, {@link #explanations()} is far quicker.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} unless there is such a row and it is Open
     */
    Explanation explain(long id);

    /** Says whether there are rows, none is Open, and no match has an {@linkplain #unexplained() unexplained} difference. */
    Verdict verdict();

    /**
     * Returns this reconciliation if its {@link #verdict()} is that it is reconciled.
     *
     * @throws TieoutException with {@link Code#REQUIREMENT_FAILED} otherwise, showing the first Open rows and their reasons
     */
    Reconciliation requireReconciled();

    /**
     * Returns the differences inside matches that nothing accounts for: MATCH_ID, DIFFERENCE (source1's amount less
     * source2's) and, if there is one, CURRENCY. It has no rows where no amount is known.
     */
    Table unexplained();

    /** Returns the adjustments to post: the columns of {@link #unexplained()}, then ADJUSTMENT, ADJUSTED_BY and NOTE. */
    Table adjustments();

    /**
     * Says what a match's difference is. That holds for as long as the match has this difference.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} if there is no such match, or it has no difference
     */
    Reconciliation adjust(long matchId, Adjustment kind);

    /**
     * Takes back a person's adjustment.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} if the match has none
     */
    Reconciliation removeAdjustment(long matchId);

    /**
     * Leaves the note given to {@link #by(String, String)} on rows, and changes no status.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} if there is no note, or no such row
     */
    Reconciliation comment(long... ids);

    /**
     * Says who is to deal with rows. The empty name stands for nobody.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} if there is no such row
     */
    Reconciliation assign(String assignee, long... ids);

    /**
     * Keeps a suggestion from being offered again.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} if one of its rows is gone
     */
    Reconciliation reject(Suggestion suggestion);

    /** Returns the number of the history's last entry. */
    int version();

    /**
     * Names the version that the next decision's screen showed. That decision is then refused with {@link Code#CONFLICT} if its
     * rows or its match have changed since.
     *
     * @throws TieoutException with {@link Code#INVALID_ARGUMENT} if there has been no such version
     */
    Reconciliation asSeenAt(int version);

    /**
     * Returns one filtered, sorted page of rows, without making the others.
     *
     * @throws TieoutException with {@link Code#UNKNOWN_COLUMN} or {@link Code#TYPE_MISMATCH} if the query does not fit the columns
     */
    RowPage page(RowQuery query);

    /**
     * Returns one row's cells, status and history.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} if there is no such row
     */
    RowStory story(long id);

    /**
     * Returns the built-in heuristic's suggestions that name one row, best first. Only the first call works them out.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} if there is no such row
     */
    List<Suggestion> suggestions(long id);

    /** Returns the built-in heuristic's suggestions, best first. They include rows that fit one which was set aside. */
    default List<Suggestion> suggestions() {
        return suggestions(Suggester.builtIn());
    }

    /** Returns a suggester's suggestions, best first. One that names anything but an Open row of each source is refused. */
    List<Suggestion> suggestions(Suggester suggester);

    /** Records this name, and no note, with the changes that follow. */
    default Reconciliation by(String who) {
        return by(who, "");
    }

    /** Records this name with the changes that follow, and this note with the next one only. */
    Reconciliation by(String who, String note);

    /** Uses these options, such as a clock, for the changes that follow. */
    Reconciliation using(RunOptions options);

    /**
     * Puts two or more different rows, none of them Matched, under a new Match Id. They may be of one source.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} if the rows are not such
     */
    Reconciliation matchManually(long... ids);

    /**
     * Matches rows of which one is paid only in part. What that row has left becomes a new Open row, a {@link Remainder}, which
     * can match later. Of several rows that could keep it, the last one named does. When a match is undone or lapses and both
     * are Open, they are one row again. Unlike other decisions, this takes time in proportion to the rows.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} if a row is Matched, no amount is known, or nothing would be left
     */
    Reconciliation matchPartly(long... ids);

    /** Returns the rows that part payments have left. {@link #rows()} has them, and their parents at the rest of the amount. */
    List<Remainder> remainders();

    /**
     * Matches a suggestion's rows as Matched / AI, {@linkplain #matchPartly in part} if it says so.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} unless its rows are Open, but for one of a pair that is set aside
     */
    Reconciliation accept(Suggestion suggestion);

    /**
     * Reopens the rows of a match. A refresh does not make the same match again while its rows are unchanged.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} if there is no such match
     */
    Reconciliation undoMatch(long matchId);

    /**
     * Sets rows to Open, Known Exception or Resolved. A Matched row leaves its match, which may reopen the rest.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} for the status Matched, or if there is no such row
     */
    Reconciliation mark(Status status, long... ids);

    /**
     * Sets rows to Open, with a sub-status.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} for a sub-status of matches, or if there is no such
     *     row
     */
    Reconciliation mark(SubStatus subStatus, long... ids);

    /**
     * Runs filter rules, in ascending priority, and remembers them for {@link #refresh}.
     *
     * @throws TieoutException with {@link Code#INVALID_ARGUMENT} for a SQL rule, or with
     *     {@link Code#UNKNOWN_COLUMN} or {@link Code#TYPE_MISMATCH} if a rule does not fit the rows
     */
    Reconciliation apply(List<Rule> rules);

    /**
     * Runs rules, in ascending priority. SQL rules run on the source. The embedded engine uses the rows in memory;
     * Snowflake runs this reconciliation's two queries again, and refuses if their rows have changed.
     *
     * @throws TieoutException with {@link Code#UNKNOWN_COLUMN} or {@link Code#TYPE_MISMATCH} if a rule does not fit
     *     the rows, {@link Code#INVALID_SQL}, or a code of {@link Source#execute}
     */
    Reconciliation apply(List<Rule> rules, Source source);

    /** Returns the rules that a refresh applies: each that has been applied, unless a later one had its name. */
    List<Rule> rules();

    /**
     * Keeps a rule out of later refreshes. The statuses that it gave stand until a {@link #rematch()}.
     *
     * @throws TieoutException with {@link Code#ACTION_REFUSED} if no rule has that name
     */
    Reconciliation forgetRule(String name);

    /** Returns what each rule changed in the latest {@link #apply} or refresh. After loading, see the history. */
    List<RuleOutcome> ruleOutcomes();

    /** Returns the decisions that a rule displaced, and those that lapsed on rows which are again as they were. */
    List<HistoryEntry> displacedDecisions();

    /** Puts back the {@link #displacedDecisions()}, except on rows that a person has decided since. */
    Reconciliation restoreDecisions();

    /** As {@link #refresh(Refresh)}. Rows are recognised by their whole content. */
    default Reconciliation refresh(Table source1, Table source2) {
        return refresh(Refresh.of(source1, source2));
    }

    /**
     * Takes new rows. What is unchanged stands; the passes and the {@link #rules()} see the Open, new and changed rows.
     *
     * @throws TieoutException with {@link Code#INVALID_ARGUMENT} if a SQL rule has work and the refresh has no source for it,
     *     or with {@link Code#UNKNOWN_COLUMN} or {@link Code#TYPE_MISMATCH} if the spec does not fit the new rows
     */
    default Reconciliation refresh(Refresh refresh) {
        return ReconciliationState.of(this).refresh(refresh.plan);
    }

    /**
     * Makes all automatic matches afresh, and applies the {@link #rules()} again. People's decisions and adjusted matches
     * stand. {@link #refreshReport()} lists the matches that this broke.
     *
     * @throws TieoutException with {@link Code#INVALID_ARGUMENT} if a SQL rule has work: see {@link #rematch(Source)}
     */
    Reconciliation rematch();

    /** As {@link #rematch()}, with SQL rules run on this source. */
    Reconciliation rematch(Source source);

    /** Returns what the latest refresh or rematch found. The history has the earlier ones. */
    Optional<RefreshReport> refreshReport();

    /** Returns every change, oldest first. */
    List<HistoryEntry> history();
}
