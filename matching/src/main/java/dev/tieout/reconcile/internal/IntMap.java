package dev.tieout.reconcile.internal;

import org.jspecify.annotations.Nullable;

/** An immutable map from non-negative ints, where a change copies one short path and shares the rest. */
final class IntMap<V> {
    private static final int BITS = 4;
    private static final int MASK = (1 << BITS) - 1;
    private static final int TOP_SHIFT = Integer.SIZE - BITS;

    /** Receives one entry. */
    public interface Visitor<V> {
        void visit(int key, V value);
    }

    private final @Nullable Object root;

    private IntMap(@Nullable Object root) {
        this.root = root;
    }

    public static <V> IntMap<V> empty() {
        return new IntMap<>(null);
    }

    @SuppressWarnings("unchecked")
    public @Nullable V get(int key) {
        Object node = root;
        for (int shift = TOP_SHIFT; shift >= 0 && node != null; shift -= BITS) {
            node = ((Object[]) node)[(key >>> shift) & MASK];
        }
        return (V) node;
    }

    public boolean isEmpty() {
        return root == null;
    }

    public IntMap<V> with(int key, V value) {
        return new IntMap<>(with(root, TOP_SHIFT, key, value));
    }

    private static Object with(@Nullable Object node, int shift, int key, Object value) {
        if (shift < 0) {
            return value;
        }
        Object[] children = node == null ? new Object[MASK + 1] : ((Object[]) node).clone();
        int index = (key >>> shift) & MASK;
        children[index] = with(children[index], shift - BITS, key, value);
        return children;
    }

    /** Visits the entries in ascending order of key. */
    public void forEach(Visitor<V> visitor) {
        forEach(root, TOP_SHIFT, 0, visitor);
    }

    @SuppressWarnings("unchecked")
    private void forEach(@Nullable Object node, int shift, int key, Visitor<V> visitor) {
        if (node != null && shift < 0) {
            visitor.visit(key, (V) node);
        } else if (node != null) {
            for (int index = 0; index <= MASK; index++) {
                forEach(((Object[]) node)[index], shift - BITS, key | (index << shift), visitor);
            }
        }
    }
}
