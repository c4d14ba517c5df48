package dev.tieout.benchmarks;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * The warm median of some work, and the figure that it gave.
 *
 * @param answer such as a count of pairs; it lets results be compared, and keeps the work from being optimised away
 */
record Timing(double millis, long answer) {
    private static final long WARM_UP_NANOS = 1_500_000_000L;
    private static final long WARM_UP_STEP_NANOS = 500_000_000L;
    private static final long LONGEST_WARM_UP_NANOS = 8_000_000_000L;
    private static final long RESTING_MILLIS = 20;
    private static final CompilationMXBean JIT = ManagementFactory.getCompilationMXBean();
    private static final long SHORTEST_SAMPLE_NANOS = 20_000_000L;
    private static final long MEASURING_NANOS = 1_500_000_000L;

    /** Work that gives a figure. */
    interface Job {
        long run() throws Exception;
    }

    /** Warms up for 1.5 s and two runs at least, until the JIT compiler rests, then takes the median of five samples or more. */
    static Timing of(Job job) throws Exception {
        long answer = 0;
        int runs = 0;
        long start = System.nanoTime();
        for (boolean warm = false; !warm; ) {
            long compiling = JIT.getTotalCompilationTime();
            for (long began = System.nanoTime(); System.nanoTime() - began < WARM_UP_STEP_NANOS; runs++) {
                answer = job.run();
            }
            long elapsed = System.nanoTime() - start;
            boolean rests = JIT.getTotalCompilationTime() - compiling < RESTING_MILLIS;
            warm = runs >= 2 && elapsed > (rests ? WARM_UP_NANOS : LONGEST_WARM_UP_NANOS);
        }
        long repeats = Math.max(1, SHORTEST_SAMPLE_NANOS * runs / (System.nanoTime() - start));
        List<Double> samples = new ArrayList<>();
        for (start = System.nanoTime(); samples.size() < 5 || System.nanoTime() - start < MEASURING_NANOS; ) {
            long began = System.nanoTime();
            for (long i = 0; i < repeats; i++) {
                answer = job.run();
            }
            samples.add((System.nanoTime() - began) / 1e6 / (double) repeats);
        }
        Collections.sort(samples);
        return new Timing(samples.get(samples.size() / 2), answer);
    }

    static Timing once(Job job) throws Exception {
        long start = System.nanoTime();
        long answer = job.run();
        return new Timing((System.nanoTime() - start) / 1e6, answer);
    }

    /** Fails unless the answers differ by no more than this. */
    Timing agreeing(Timing other, long slack) {
        if (Math.abs(answer - other.answer) > slack) {
            throw new IllegalStateException("The answers disagree: " + answer + " against " + other.answer);
        }
        return this;
    }

    double over(Timing other) {
        return millis / other.millis;
    }

    @Override
    public String toString() {
        return millis < 0.1
                ? String.format(Locale.ROOT, "%.1f µs", 1000 * millis)
                : String.format(Locale.ROOT, millis < 10 ? "%.2f ms" : "%,.0f ms", millis);
    }
}
