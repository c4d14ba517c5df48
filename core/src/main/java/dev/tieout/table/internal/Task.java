package dev.tieout.table.internal;

/** Work that gives a value, and may fail with a checked exception. */
public interface Task<T, E extends Exception> {
    T run() throws E;
}
