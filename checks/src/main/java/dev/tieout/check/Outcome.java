package dev.tieout.check;

/** How a check ended. Only {@link #PASSED} is success. */
public enum Outcome {
    /** It holds. */
    PASSED,
    /** It does not hold; the anomalies say where. */
    FAILED,
    /** It could not be evaluated; the error says why. */
    ERRORED
}
