package dev.tieout.table;

/**
 * A file that a table was read from.
 *
 * @param name its name, without its folder
 * @param sha256 the SHA-256 of all its bytes, in lower-case hexadecimal
 */
public record FileDigest(String name, String sha256) {}
