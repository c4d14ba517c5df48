package dev.tieout.query;

/** The shapes that a {@link QuerySpec} can have. */
public enum Layout {
    /** One query, which gives a table. */
    BASIC_TABLE,
    /** Two queries, {@code #[MATCH]} and conditions, which give a reconciliation. */
    CROSS_CHECK,
    /** Two queries, which give two tables that are not matched. */
    SIDE_BY_SIDE
}
