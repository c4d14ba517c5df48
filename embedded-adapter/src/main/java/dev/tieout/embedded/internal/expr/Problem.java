package dev.tieout.embedded.internal.expr;

import dev.tieout.table.TieoutException.Code;

/** Why a query cannot be translated or a value cannot be computed. The engine adds the place in the user's SQL. */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Code code;

    public Problem(Code code, String message) {
        // TRY_ functions meet one for every bad cell, so it must be cheap.
        super(message, null, false, false);
        this.code = code;
    }

    /** Returns a problem that Snowflake would have too. */
    public static Problem invalid(String message) {
        return new Problem(Code.QUERY_FAILED, message);
    }

    public static Problem unsupported(String what) {
        return unsupported(what, "");
    }

    public static Problem unsupported(String what, String hint) {
        return new Problem(Code.UNSUPPORTED, ("The embedded engine does not support " + what + ". " + hint).strip());
    }

    public static Problem tooComplex() {
        return new Problem(
                Code.LIMIT_EXCEEDED,
                "An expression is too long or too deep for the embedded engine. Compute it in steps, in WITH clauses.");
    }

    /** Quotes a value for a message, and cuts a long one. */
    public static String show(String value) {
        return "'" + (value.length() > 100 ? value.substring(0, 100) + "…" : value) + "'";
    }

    public Code code() {
        return code;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
