package dev.tieout.report.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.Condition;
import dev.tieout.match.internal.Pairing.Miss;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Names;
import dev.tieout.table.internal.text.Wording;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the rows of a reconciliation that its page shows: Open ones first, each beside the rows that go with it. */
final class PageRows {
    private static final List<String> LEADING = List.of("ID", "STATUS", "SUB_STATUS", "MATCH_ID", "MATCH_SIDE");
    private static final List<String> TRAILING = List.of("EXPLANATION", "SET_BY", "DECIDED_BY", "NOTE");

    private final Snapshot state;
    private final Reasons reasons;

    private final SourceColumns data;
    private final int room;
    private final BitSet waiting = new BitSet();
    private final IntList chosen = new IntList();
    private final Map<Integer, Integer> matchSizes = new HashMap<>();

    PageRows(Snapshot state, Reasons reasons) {
        this.state = state;
        this.reasons = reasons;

        this.data = new SourceColumns(state);
        this.room = PageTable.rowsThatFit(LEADING.size() + data.count() + TRAILING.size());
    }

    /** Shows some of the listed rows. An order that the user asked for is kept. */
    Part part(int[] listed, boolean sorted) {
        Arrays.stream(listed).forEach(waiting::set);
        int[] open = withStatus(listed, Status.OPEN).toArray();
        if (!sorted) {
            // Neither source's Open rows may crowd out the other's.
            addOpen(Arrays.stream(open).filter(row -> state.sideOf(row) == 0), room / 2);
            addOpen(Arrays.stream(open).filter(row -> state.sideOf(row) == 1), room);
        }
        addOpen(Arrays.stream(open), room);
        int[] openShown = chosen.toArray();
        withStatus(listed, Status.KNOWN_EXCEPTION).forEach(this::add);
        withStatus(listed, Status.RESOLVED).forEach(this::add);
        Arrays.stream(openShown).map(this::nearest).filter(row -> row >= 0).forEach(this::addMatch);
        withStatus(listed, Status.MATCHED).forEach(this::addMatch);
        int[] rows =
                sorted ? Arrays.stream(listed).filter(row -> !waiting.get(row)).toArray() : chosen.toArray();
        ColumnTable table = table(rows);
        String openCount = open.length == 0
                ? ""
                : ", Open first (" + Wording.count(openShown.length) + " of " + Wording.count(open.length) + ")";
        return Part.of("rows", Part.Style.GRID, "", table)
                .noting(PageTable.cut(rows.length, listed.length, "rows", openCount))
                .linked(Arrays.stream(rows)
                        .mapToObj(row -> link(row, table.columnNames()))
                        .toList());
    }

    private IntStream withStatus(int[] rows, Status status) {
        return Arrays.stream(rows)
                .takeWhile(row -> status == Status.OPEN || chosen.size() < room)
                .filter(row -> status(row) == status);
    }

    private Status status(int row) {
        return state.status(row);
    }

    private int nearest(int row) {
        return requireNonNull(reasons.of(row)).nearest();
    }

    private void addOpen(IntStream rows, int until) {
        rows.takeWhile(row -> chosen.size() < until).forEach(row -> {
            add(row);
            if (nearest(row) >= 0 && status(nearest(row)) == Status.OPEN) {
                add(nearest(row));
            }
        });
    }

    private void addMatch(int row) {
        int matchId = state.matchId(row);
        if (matchId != 0 && chosen.size() < room && !matchSizes.containsKey(matchId)) {
            int[] rows = state.rowsOfMatch(matchId);
            matchSizes.put(matchId, rows.length);
            Arrays.stream(rows).forEach(this::add);
        }
    }

    private void add(int row) {
        if (chosen.size() < room && waiting.get(row)) {
            waiting.clear(row);
            chosen.add(row);
        }
    }

    private ColumnTable table(int[] rows) {
        int[] ascending = Arrays.stream(rows).sorted().toArray();
        ColumnTable all = reasons.annotate(state.rows(ascending), ascending);
        List<String> added = all.columnNames()
                .subList(
                        Snapshot.STATUS_COLUMNS.size() + data.count(),
                        all.columnNames().size());

        // Who decided is who set the status, unless a rule has displaced a decision.
        boolean displaced = !state.reconciliation().displacedDecisions().isEmpty();
        Stream<String> trailing = added.stream()
                .filter(name -> TRAILING.stream().anyMatch(name::startsWith)
                        && all.column(name).hasValues())
                .filter(name -> displaced || !name.startsWith("DECIDED_BY"));
        return all.select(Stream.of(LEADING.stream(), data.names().stream(), trailing)
                        .flatMap(Function.identity())
                        .toArray(String[]::new))
                .take(Arrays.stream(rows)
                        .map(row -> Rows.countBelow(ascending, row))
                        .toArray());
    }

    private Part.Link link(int row, List<String> names) {
        Miss miss = reasons.of(row);
        Condition field = miss == null ? null : miss.field();
        int side = state.sideOf(row);
        return new Part.Link(
                state.id(row),
                status(row),
                miss == null ? "" : miss.reason().label(),
                state.matchId(row),
                matchSizes.getOrDefault(state.matchId(row), 0),
                miss == null || miss.nearest() < 0 ? 0 : state.id(miss.nearest()),
                column(field, side, names),
                column(field, 1 - side, names));
    }

    private int column(@Nullable Condition field, int side, List<String> names) {
        String name = field == null ? null : side == 0 ? field.source1() : field.source2();
        // The column that groups one source's rows need not be in the other.
        return name == null || Names.find(state.side(side).columnNames(), name) < 0
                ? -1
                : names.indexOf(data.name(side, name));
    }
}
