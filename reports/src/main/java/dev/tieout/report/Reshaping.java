package dev.tieout.report;

import dev.tieout.table.internal.Names;
import dev.tieout.table.internal.Work;
import java.util.List;
import java.util.function.Predicate;

/** One step of a report, such as a sort. */
interface Reshaping {
    Grid apply(Grid grid, Work work);

    /** Skips a grid that has none of the columns, unless that goes for all, which is the user's mistake. */
    default List<Grid> applyToEach(List<Grid> grids, List<String> columns, Work work) {
        Predicate<Grid> hasAny = grid ->
                columns.stream().anyMatch(name -> Names.find(grid.table().columnNames(), name) >= 0);
        boolean toAll = grids.stream().noneMatch(hasAny);
        return grids.stream()
                .map(grid -> toAll || hasAny.test(grid) ? apply(grid, work) : grid)
                .toList();
    }
}
