package dev.tieout.reconcile;

import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.internal.suggest.HeuristicSuggester;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import java.util.List;

/** Proposes pairs and sets among Open rows. Implement it to bring a model of your own. */
@FunctionalInterface
public interface Suggester {
    /**
     * Returns the built-in heuristic. It weighs references, similar text, amounts and dates by how rare such agreement is
     * among the rows, and lets rivals lower each other. It makes up to three suggestions for each row.
     */
    static Suggester builtIn() {
        return new HeuristicSuggester();
    }

    /** Returns suggestions, in any order. A row may be in several. */
    List<Suggestion> suggest(OpenRows rows);

    /**
     * What a suggester works on.
     *
     * @param source1 the Open rows of source1, in its own columns
     * @param source1Ids their IDs, row for row
     * @param source2 the Open rows of source2
     * @param source2Ids their IDs
     * @param spec the spec that left them Open, which tells what columns correspond
     * @param options the deadline and threads to keep to
     */
    record OpenRows(
            Table source1,
            List<Long> source1Ids,
            Table source2,
            List<Long> source2Ids,
            MatchSpec spec,
            RunOptions options) {}
}
