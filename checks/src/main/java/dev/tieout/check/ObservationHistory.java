package dev.tieout.check;

import java.util.List;

/** Keeps the values that checks of change compare with, under each check's name. */
public interface ObservationHistory {
    /** Returns a history that lasts as long as the object. Safe for several threads. */
    static ObservationHistory inMemory() {
        return new InMemoryHistory();
    }

    /** Returns the last observations that were added under a name, this many at most, oldest first. */
    List<Observation> latest(String name, int count);

    /** Adds an observation after the others of its name. */
    void add(String name, Observation observation);
}
