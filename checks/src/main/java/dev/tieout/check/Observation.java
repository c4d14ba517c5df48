package dev.tieout.check;

import java.math.BigDecimal;
import java.time.Instant;

/**
 * The value that a metric or a row count had once, whether or not its check passed.
 *
 * @param time when it was read
 * @param value exact
 */
public record Observation(Instant time, BigDecimal value) {}
