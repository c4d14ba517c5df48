package dev.tieout.cli;

import dev.tieout.table.Progress;
import dev.tieout.table.internal.text.Wording;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** One line that shows how long work advances. Short work never draws it. */
final class ProgressBar implements Consumer<Progress> {
    private static final long QUIET_NANOS = 700_000_000;
    private static final long REDRAW_NANOS = 100_000_000;
    private static final int WIDTH = 24;
    private static final String ERASE_LINE = "\r\u001b[K";

    private final Consumer<String> terminal;
    private final LongSupplier nanoTime;
    private long nextDraw;
    private boolean drawn;

    ProgressBar(Consumer<String> terminal, LongSupplier nanoTime) {
        this.terminal = terminal;
        this.nanoTime = nanoTime;
        this.nextDraw = nanoTime.getAsLong() + QUIET_NANOS;
    }

    @Override
    public synchronized void accept(Progress progress) {
        long now = nanoTime.getAsLong();
        if (now - nextDraw >= 0) {
            nextDraw = now + REDRAW_NANOS;
            drawn = true;
            terminal.accept(ERASE_LINE + amount(progress) + " " + Wording.printable(progress.stage()));
        }
    }

    private static String amount(Progress progress) {
        if (progress.total() <= 0) {
            return Wording.count(progress.done());
        }
        double share = Math.min(1, (double) progress.done() / progress.total());
        int filled = (int) (share * WIDTH);
        return "[" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + (int) (share * 100) + "%";
    }

    synchronized void clear() {
        if (drawn) {
            drawn = false;
            terminal.accept(ERASE_LINE);
        }
    }
}
