package dev.tieout.query;

import dev.tieout.dialect.Token;
import dev.tieout.query.Diagnostic.Code;
import dev.tieout.source.internal.LineIndex;
import dev.tieout.source.internal.Refusal;
import dev.tieout.table.TieoutException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Collects the diagnostics of one text. */
final class DiagnosticList {
    private static final int MOST_IN_A_MESSAGE = 10;

    private final String text;
    private final int part;
    private final List<Diagnostic> found = new ArrayList<>();
    private @Nullable LineIndex lines;

    DiagnosticList(String text, int part) {
        this.text = text;
        this.part = part;
    }

    void add(Code code, Token token, String message) {
        if (lines == null) {
            lines = new LineIndex(token.start() == 0 && code == Code.LIMIT_EXCEEDED ? "" : text);
        }
        int start = token.start();
        found.add(new Diagnostic(
                code,
                message,
                lines.line(start),
                lines.column(start),
                token.text().length(),
                part));
    }

    void addAll(List<Refusal> refusals) {
        for (Refusal refusal : refusals) {
            add(refusal.pastLimit() ? Code.LIMIT_EXCEEDED : Code.REFUSED, refusal.token(), refusal.message());
        }
    }

    /** Returns the diagnostics in the order of the text. */
    List<Diagnostic> list() {
        return found.stream()
                .sorted(Comparator.comparingInt(Diagnostic::line).thenComparingInt(Diagnostic::column))
                .toList();
    }

    /** Throws one exception that lists the blocking diagnostics, if there are any. */
    static void requireNone(List<Diagnostic> diagnostics, Predicate<Diagnostic> blocks) {
        List<Diagnostic> blocking = diagnostics.stream()
                .filter(blocks)
                .sorted(Comparator.comparing(diagnostic -> diagnostic.code() != Code.REFUSED))
                .toList();
        if (!blocking.isEmpty()) {
            int more = blocking.size() - MOST_IN_A_MESSAGE;
            throw new TieoutException(
                    blocking.get(0).code() == Code.LIMIT_EXCEEDED
                            ? TieoutException.Code.LIMIT_EXCEEDED
                            : TieoutException.Code.INVALID_SQL,
                    blocking.stream()
                                    .limit(MOST_IN_A_MESSAGE)
                                    .map(Diagnostic::describe)
                                    .collect(Collectors.joining("\n"))
                            + (more > 0 ? "\n… and " + more + " more." : ""));
        }
    }
}
