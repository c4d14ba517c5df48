package dev.tieout.reconcile;

import dev.tieout.match.MatchSpec;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.internal.Bridge;
import dev.tieout.reconcile.internal.Inputs;
import dev.tieout.reconcile.internal.ReconciliationState;
import dev.tieout.reconcile.internal.Refresher;
import dev.tieout.source.Source;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.job.Job;
import java.util.List;
import java.util.Optional;

/**
 * The rows of two sources, each with an ID and a status, and the history of how they got it. Immutable and safe to share
 * between threads: a change returns a new value, and a refused one throws and changes nothing. Only Tieout implements
 * this interface.
 *
 * <p>IDs count from 1 through source1 in the order read, and then through source2.
 */
public interface Reconciliation {
    /** Matches two tables. */
    static Reconciliation of(Table source1, Table source2, MatchSpec spec) {
        return of(source1, source2, spec, RunOptions.defaults());
    }

    /** Matches two tables. The options also serve every later change. */
    static Reconciliation of(Table source1, Table source2, MatchSpec spec, RunOptions options) {
        Job job = Job.start(options);
        return ReconciliationState.match(Inputs.of(source1, source2, spec, job), job);
    }

    /** Runs a cross-check's two queries on one source, and matches their rows. */
    static Reconciliation run(QuerySpec query, Source source) {
        return run(query, source, source);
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
     * the pass, rule or person behind the status; DECIDED_BY, DECIDED_AT and NOTE of the last decision; FIRST_SEEN; and
     * AGE_DAYS as of today.
     */
    Table annotations();

    /** Returns where one row stands. */
    RowStatus row(long id);

    /** Returns the IDs of the rows under a Match Id, or none if there is no such match. */
    List<Long> rowsOfMatch(long matchId);

    /** Returns the keys where a subset search ran out of steps. Their rows were left Open by that pass. */
    List<String> exhaustedKeys();

    /** Bridges the totals of an amount column that both sources have. */
    default Totals totals(String amount) {
        return totals(amount, amount);
    }

    /** Bridges the totals of source1's and source2's amount column. */
    default Totals totals(String source1Amount, String source2Amount) {
        return new Totals(new Bridge(ReconciliationState.of(this), source1Amount, source2Amount));
    }

    /** Works out why each Open row is Open, in the order of {@link #rows()}. */
    List<Explanation> explanations();

    /** Works out why one Open row is Open. For many rows, {@link #explanations()} is far quicker. */
    Explanation explain(long id);

    /**
     * Returns this reconciliation if it has rows and none is Open.
     *
     * @throws TieoutException otherwise, showing the first Open rows and their reasons
     */
    Reconciliation requireReconciled();

    /** Returns the built-in heuristic's suggestions, best first. */
    default List<Suggestion> suggestions() {
        return suggestions(Suggester.builtIn());
    }

    /** Returns a suggester's suggestions, best first. One that names anything but an Open row of each source is refused. */
    List<Suggestion> suggestions(Suggester suggester);

    /** Records this name, and no note, with the changes that follow. */
    default Reconciliation by(String who) {
        return by(who, "");
    }

    /** Records this name and note with the changes that follow. */
    Reconciliation by(String who, String note);

    /** Uses these options, such as a clock, for the changes that follow. */
    Reconciliation using(RunOptions options);

    /** Puts two or more different rows, none of them Matched, under a new Match Id. They may be of one source. */
    Reconciliation matchManually(long... ids);

    /** Matches a suggestion's two rows, which must still be Open, as Matched / AI. */
    Reconciliation accept(Suggestion suggestion);

    /** Reopens the rows of a match. A refresh does not make the same match again while its rows are unchanged. */
    Reconciliation undoMatch(long matchId);

    /** Sets rows to Open, Known Exception or Resolved. A Matched row leaves its match, which may reopen the rest. */
    Reconciliation mark(Status status, long... ids);

    /** Sets rows to Open, with a sub-status. */
    Reconciliation mark(SubStatus subStatus, long... ids);

    /** Runs filter rules, in ascending priority. */
    Reconciliation apply(List<Rule> rules);

    /**
     * Runs rules, in ascending priority. SQL rules run on the source. The embedded engine uses the rows in memory;
     * Snowflake runs this reconciliation's two queries again, and refuses if their rows have changed.
     */
    Reconciliation apply(List<Rule> rules, Source source);

    /** Returns what each rule changed in the latest {@link #apply} or refresh. After loading, see the history. */
    List<RuleOutcome> ruleOutcomes();

    /** Puts back the decisions that rules displaced, except on rows that a person has decided since. */
    Reconciliation restoreDecisions();

    /** Takes new rows, matches again and puts decisions back. Rows are recognised by their whole content. */
    default Reconciliation refresh(Table source1, Table source2) {
        return refresh(Refresh.of(source1, source2));
    }

    /** Takes new rows, matches again, applies the refresh's rules, and puts decisions back. */
    default Reconciliation refresh(Refresh refresh) {
        return Refresher.refresh(ReconciliationState.of(this), refresh.plan);
    }

    /** Returns what the latest refresh found. After loading, see the history. */
    Optional<RefreshReport> refreshReport();

    /** Returns every change, oldest first. */
    List<HistoryEntry> history();
}
