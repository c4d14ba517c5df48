package dev.tieout.reconcile.internal;

import dev.tieout.match.MatchSpec;
import dev.tieout.match.internal.Matches;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import dev.tieout.table.internal.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every row's Match Id and mark, in flat arrays that nobody changes once they are here. */
public final class StateArrays {
    private final int[] matchIds;
    private final List<Mark> marks;

    /** Each row's place in the marks. Null after the first run, where the Match Id tells the pass. */
    private final int @Nullable [] markOfRow;

    private final int[] lastMatchOfPass;

    /** For each Match Id its first row plus one, and for each row the next of its match plus one. Made on demand. */
    private int @Nullable [][] chains;

    public StateArrays(int[] matchIds, int[] markOfRow, List<Mark> marks) {
        this(matchIds, markOfRow, marks, new int[0]);
    }

    private StateArrays(int[] matchIds, int @Nullable [] markOfRow, List<Mark> marks, int[] lastMatchOfPass) {
        this.matchIds = matchIds;
        this.markOfRow = markOfRow;
        this.marks = marks;
        this.lastMatchOfPass = lastMatchOfPass;
    }

    static StateArrays of(Matches matches, MatchSpec spec) {
        List<Mark> marks = new ArrayList<>();
        marks.add(Mark.OPEN);
        for (int pass = 0; pass < spec.passes().size(); pass++) {
            marks.add(new Mark(Status.MATCHED, SubStatus.AUTO, Mark.Origin.ENGINE, spec.passName(pass), 0));
        }
        return new StateArrays(matches.matchOfRow(), null, marks, matches.lastMatchOfPass());
    }

    public int rowCount() {
        return matchIds.length;
    }

    public int matchId(int row) {
        return matchIds[row];
    }

    /** Returns the marks, of which the first is {@link Mark#OPEN}. */
    public List<Mark> marks() {
        return marks;
    }

    public int markIndex(int row) {
        if (markOfRow != null) {
            return markOfRow[row];
        }
        int index = Integer.signum(matchIds[row]);
        while (index > 0 && matchIds[row] > lastMatchOfPass[index - 1]) {
            index++;
        }
        return index;
    }

    public int[] copyOfMatchIds() {
        return matchIds.clone();
    }

    public int[] copyOfMarkIndexes() {
        int[] indexes = new int[matchIds.length];
        for (int row = 0; row < indexes.length; row++) {
            indexes[row] = markIndex(row);
        }
        return indexes;
    }

    /** Counts a range of rows by the ordinal of their status. */
    int[] countStatuses(int from, int to) {
        int[] byMark = new int[marks.size()];
        if (markOfRow == null) {
            // Every pass gives the same status, so only matched or not matters.
            int matched = 0;
            for (int row = from; row < to; row++) {
                matched += -matchIds[row] >>> 31;
            }
            byMark[0] = to - from - matched;
            byMark[1] = matched;
        }
        for (int row = from; row < to && markOfRow != null; row++) {
            byMark[markOfRow[row]]++;
        }
        int[] byStatus = new int[Status.values().length];
        for (int i = 0; i < byMark.length; i++) {
            byStatus[marks.get(i).status().ordinal()] += byMark[i];
        }
        return byStatus;
    }

    synchronized int[] rowsOf(int matchId) {
        if (chains == null) {
            chains = new int[][] {new int[Arrays.stream(matchIds).max().orElse(0) + 1], new int[matchIds.length]};
            for (int row = matchIds.length - 1; row >= 0; row--) {
                chains[1][row] = chains[0][matchIds[row]];
                chains[0][matchIds[row]] = row + 1;
            }
        }
        IntList rows = new IntList();
        for (int next = matchId < chains[0].length ? chains[0][matchId] : 0; next > 0; next = chains[1][next - 1]) {
            rows.add(next - 1);
        }
        return rows.toArray();
    }
}
