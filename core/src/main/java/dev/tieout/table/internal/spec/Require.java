package dev.tieout.table.internal.spec;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;

/** Argument checks. */
public final class Require {
    private Require() {}

    public static void that(boolean condition, String message) {
        if (!condition) {
            throw invalid(message);
        }
    }

    public static TieoutException invalid(String message) {
        return new TieoutException(Code.INVALID_ARGUMENT, message);
    }
}
