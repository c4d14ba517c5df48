package dev.tieout.table.internal.text;

/** A text that calls a watcher after every so many reads, which is the only way to stop a matcher. */
final class WatchedText implements CharSequence {
    private final String text;
    private final int interval;
    private final Runnable watcher;
    private int readsLeft;

    WatchedText(String text, int interval, Runnable watcher) {
        this.text = text;
        this.interval = interval;
        this.watcher = watcher;
        this.readsLeft = interval;
    }

    @Override
    public char charAt(int index) {
        if (--readsLeft == 0) {
            readsLeft = interval;
            watcher.run();
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int from, int to) {
        return text.substring(from, to);
    }

    @Override
    public String toString() {
        return text;
    }
}
