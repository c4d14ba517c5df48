package dev.tieout.report.internal;

import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.text.Names;
import java.util.List;
import java.util.function.Predicate;

/** One step of a report, such as a sort. */
public interface Reshaping {
    Grid apply(Grid grid, Job job);

    /** Skips a grid that has none of the columns, unless that goes for all, which is the user's mistake. */
    default List<Grid> applyToEach(List<Grid> grids, List<String> columns, Job job) {
        Predicate<Grid> hasAny = grid -> columns.stream()
                .anyMatch(name -> Names.find(grid.rows().source().columnNames(), name) >= 0);
        boolean toAll = grids.stream().noneMatch(hasAny);
        return grids.stream()
                .map(grid -> toAll || hasAny.test(grid) ? apply(grid, job) : grid)
                .toList();
    }
}
