package dev.tieout.source;

/** The SQL of one kind of database. It decides how strings and comments are read, and what the guard refuses. */
public enum Dialect {
    /** Snowflake, and the embedded engine. Unquoted names fold to upper case. */
    SNOWFLAKE,
    /** PostgreSQL with {@code standard_conforming_strings} on, its default. Unquoted names fold to lower case. */
    POSTGRESQL
}
