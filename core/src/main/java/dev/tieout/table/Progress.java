package dev.tieout.table;

/**
 * How far one stage of a long job has come.
 *
 * @param stage what is being done, such as "Matching"
 * @param done the units finished
 * @param total the units in all, or -1 where that is not known
 */
public record Progress(String stage, long done, long total) {}
