package dev.tieout.reconcile.internal;

import dev.tieout.match.ColumnPair;
import dev.tieout.reconcile.Status;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.text.Names;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Totals an amount by source and status, and optionally by a column. */
public final class Bridge {
    public static final String DIFFERENCE = "DIFFERENCE";
    public static final String ABSORBED = "ABSORBED";
    public static final String TOLERANCE = Differences.PARTS.get(0);
    public static final String UNEXPLAINED = Differences.PARTS.get(Differences.PARTS.size() - 1);

    /** What a group's rows hold in matches whose other rows are in another group, and which agree as a whole. */
    private static final String OTHER_GROUPS = "OTHER_GROUPS";

    private static final List<Status> STATUSES = List.of(Status.values());

    private final ReconciliationState state;
    private final Differences differences;

    public Bridge(ReconciliationState state, ColumnPair amount) {
        this.state = state;
        this.differences = state.guard(() -> new Differences(state, amount, state.startJob()));
    }

    public static String total(int source) {
        return "SOURCE" + source;
    }

    public static String part(Status status, int source) {
        return status.name() + "_" + source;
    }

    public Table overall() {
        return state.guard(() -> figures(Categories.one(state.inputs().rowCount())));
    }

    public Table by(ColumnPair columns) {
        return state.guard(() -> {
            Categories groups = Categories.of(state.inputs(), columns, state.startJob());
            ColumnTable figures = figures(groups);
            String name = Names.unused(columns.source1(), new HashSet<>(figures.columnNames()));
            return new ColumnTable(
                    Lists.plus(List.of(name), figures.columnNames()),
                    Lists.plus(List.of(groups.labels()), figures.columns()));
        });
    }

    private ColumnTable figures(Categories groups) {
        StateArrays states = state.states().flat();
        int[] statusOfMark = states.marks().stream()
                .mapToInt(mark -> mark.status().ordinal())
                .toArray();
        List<List<WordColumn>> byStatus = totals(groups, STATUSES.size(), row -> statusOfMark[states.markIndex(row)]);
        List<List<WordColumn>> byKind = totals(
                groups,
                Differences.PARTS.size() + 1,
                row -> states.matchId(row) == 0 ? -1 : differences.kindOf(states.matchId(row)));
        List<WordColumn> all = totals(groups, 1, row -> 0).get(0);

        Map<String, WordColumn> figures = new LinkedHashMap<>();
        figures.put(total(1), all.get(0));
        figures.put(total(2), all.get(1));
        figures.put(DIFFERENCE, difference(all));
        figures.put(ABSORBED, difference(byStatus.get(Status.MATCHED.ordinal())));
        for (Status status : STATUSES) {
            figures.put(part(status, 1), byStatus.get(status.ordinal()).get(0));
            figures.put(part(status, 2), byStatus.get(status.ordinal()).get(1));
        }
        for (int i = 0; i < Differences.PARTS.size(); i++) {
            figures.put(Differences.PARTS.get(i), difference(byKind.get(i + 1)));
        }
        figures.put(OTHER_GROUPS, difference(byKind.get(Differences.NONE)));
        return new ColumnTable(List.copyOf(figures.keySet()), List.copyOf(figures.values()));
    }

    /** Returns, for each class of rows, each source's total for every group. A row of class -1 is left out. */
    private List<List<WordColumn>> totals(Categories groups, int classes, IntUnaryOperator classOfRow) {
        int count = groups.count();
        int[] cells = Heap.ints(groups.ofRow().length);
        Arrays.setAll(cells, row -> classOfRow.applyAsInt(row) * count + groups.ofRow()[row]);
        List<WordColumn> sides = IntStream.of(0, 1)
                .mapToObj(side -> Numbers.totals(
                        differences.amounts().get(side),
                        cells,
                        state.inputs().start(side),
                        Math.multiplyExact(classes, count)))
                .toList();
        return IntStream.range(0, classes)
                .mapToObj(i -> sides.stream()
                        .map(side -> (WordColumn) side.take(Rows.range(i * count, (i + 1) * count)))
                        .toList())
                .toList();
    }

    private static WordColumn difference(List<WordColumn> sides) {
        return Numbers.difference(sides.get(0), sides.get(1));
    }
}
