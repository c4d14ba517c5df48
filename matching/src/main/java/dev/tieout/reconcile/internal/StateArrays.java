package dev.tieout.reconcile.internal;

import dev.tieout.match.MatchSpec;
import dev.tieout.match.internal.Pairing.Matches;
import dev.tieout.reconcile.Status;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every row's Match Id and mark, in flat arrays that nobody changes once they are here. */
final class StateArrays {
    private final int[] matchIds;
    private final List<Mark> marks;

    /** Each row's place in the marks. Null after the first run, where the Match Id tells the pass. */
    private final int @Nullable [] markOfRow;

    private final int[] lastMatchOfPass;

    final StatusMemo memo = new StatusMemo();
    private @Nullable Members members;

    /** The rows in order of Match Id. Those of match m lie from starts[m] up to starts[m + 1]. */
    private record Members(int[] starts, int[] rows) {
        int start(int matchId) {
            return starts[Math.min(matchId, starts.length - 1)];
        }
    }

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
            marks.add(Mark.ofPass(spec, pass));
        }
        StateArrays matched = new StateArrays(matches.matchOfRow(), null, marks, matches.lastMatchOfPass());
        if (matches.aloneOfPass().stream().allMatch(rows -> rows.length == 0)) {
            return matched;
        }
        int[] markOfRow = matched.copyOfMarkIndexes();
        for (int pass = 0; pass < spec.passes().size(); pass++) {
            for (int row : matches.aloneOfPass().get(pass)) {
                markOfRow[row] = marks.size();
            }
            marks.add(Mark.ofRowAlone(spec, pass));
        }
        return new StateArrays(matches.matchOfRow(), markOfRow, marks);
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

    public Mark mark(int row) {
        return marks.get(markIndex(row));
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

    /** Returns the array itself. */
    int[] matchIds() {
        return matchIds;
    }

    BitSet rowsWhere(Predicate<Mark> test) {
        long[] wanted =
                marks.stream().mapToLong(mark -> test.test(mark) ? 1 : 0).toArray();
        long[] words = new long[(matchIds.length + 63) / 64];
        for (int row = 0; row < matchIds.length; row++) {
            words[row >>> 6] |= wanted[markIndex(row)] << row;
        }
        return BitSet.valueOf(words);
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

    int[] rowsOf(int matchId) {
        Members all = members();
        return Arrays.copyOfRange(all.rows, all.start(matchId), all.start(matchId + 1));
    }

    /** Returns a match's row at a place, counted from source1's end for side 0 and from the other for side 1; or -1. */
    int member(int matchId, int side, int place) {
        Members all = members();
        int from = all.start(matchId);
        int count = all.start(matchId + 1) - from;
        return place >= count ? -1 : all.rows[from + (side == 0 ? place : count - 1 - place)];
    }

    private synchronized Members members() {
        if (members == null) {
            int[] starts = new int[Arrays.stream(matchIds).max().orElse(0) + 2];
            for (int matchId : matchIds) {
                starts[matchId]++;
            }
            for (int matchId = 1; matchId < starts.length; matchId++) {
                starts[matchId] += starts[matchId - 1];
            }
            int[] rows = new int[matchIds.length];
            for (int row = rows.length - 1; row >= 0; row--) {
                rows[--starts[matchIds[row]]] = row;
            }
            members = new Members(starts, rows);
        }
        return members;
    }
}
