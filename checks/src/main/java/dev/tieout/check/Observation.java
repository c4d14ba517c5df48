package dev.tieout.check;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The value that a metric or a row count had once.
 *
 * @param time when it was read
 * @param value exact
 * @param status what came of it
 * @param variables the check's variables other than dates, as SQL literals by name; empty where they are not known
 */
public record Observation(Instant time, BigDecimal value, Status status, Optional<Map<String, String>> variables) {
    /** What came of an observation. */
    public enum Status {
        /** It passed a check of change, and every other check of its series in that run. */
        PASSED,
        /** Someone accepted it as the new level. */
        ACCEPTED,
        /** A check of it failed. */
        FAILED,
        /** It was held only to an interval, or a check of it could not run, or it was stored in format 1, which kept no outcome. */
        NOT_COMPARED,
        /** It came while its series had too few baselines, and no check of it failed. It is one of the first baselines. */
        STARTING
    }

    /** Copies the variables. */
    public Observation {
        variables = variables.map(given -> Collections.unmodifiableMap(new TreeMap<>(given)));
    }

    /** Makes a baseline that the caller vouches for. Its variables are not known. */
    public Observation(Instant time, BigDecimal value) {
        this(time, value, Status.ACCEPTED, Optional.empty());
    }

    /** Returns whether later values are compared with it, which is so if it passed, was accepted or starts its series. */
    public boolean isBaseline() {
        return status == Status.PASSED || status == Status.ACCEPTED || status == Status.STARTING;
    }

    Observation as(Status newStatus) {
        return new Observation(time, value, newStatus, variables);
    }

    /** Returns the value, the time and the status, with no variable. */
    @Override
    public String toString() {
        return value.toPlainString() + " at " + time + ", " + status;
    }
}
