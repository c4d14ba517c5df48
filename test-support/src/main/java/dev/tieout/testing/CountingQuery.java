package dev.tieout.testing;

/** Subqueries whose column N counts from 1. */
public final class CountingQuery {
    private CountingQuery() {}

    public static String onPostgres(long rows) {
        return "(SELECT generate_series(1, " + rows + ") AS N)";
    }

    public static String onSnowflake(long rows) {
        return "(SELECT ROW_NUMBER() OVER (ORDER BY SEQ8()) AS N FROM TABLE(GENERATOR(ROWCOUNT => " + rows + ")))";
    }
}
