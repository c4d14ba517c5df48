package dev.tieout.statement.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An element of XML or of OFX's SGML. Readers detach each entry once they have it, so the tree stays small. */
final class MarkupNode {
    private static final MarkupNode ABSENT = new MarkupNode("", 0, null);
    private static final int MOST_HELD = 200_000;
    private static final int DEEPEST = 200;

    final String name;
    final int line;
    final List<MarkupNode> children = new ArrayList<>(0);

    @Nullable
    String text;

    @Nullable
    String currency;

    private final @Nullable MarkupNode parent;
    private final int depth;
    /** How many nodes lie below it. */
    private int held;

    private MarkupNode(String name, int line, @Nullable MarkupNode parent) {
        this.name = name;
        this.line = line;
        this.parent = parent;
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    static MarkupNode root() {
        return new MarkupNode("", 0, null);
    }

    MarkupNode open(String childName, int childLine) {
        if (depth > DEEPEST || held > MOST_HELD) {
            throw new TieoutException(
                    Code.LIMIT_EXCEEDED,
                    "in line " + childLine + ", it has more elements within one another than any statement.");
        }
        return new MarkupNode(childName, childLine, this);
    }

    /** Ends the element and returns its parent, which keeps it unless the reader has used it up. */
    MarkupNode close(Predicate<MarkupNode> usesUp) {
        MarkupNode outer = parent();
        if (!usesUp.test(this)) {
            outer.children.add(this);
            outer.held += held + 1;
        }
        return outer;
    }

    MarkupNode parent() {
        return parent == null ? ABSENT : parent;
    }

    boolean exists() {
        return !name.isEmpty();
    }

    /** Follows the first child of each name. The result is an empty node if there is none. */
    MarkupNode at(String... path) {
        MarkupNode node = this;
        for (String step : path) {
            node = node.child(step);
        }
        return node;
    }

    private MarkupNode child(String childName) {
        for (MarkupNode child : children) {
            if (child.name.equals(childName)) {
                return child;
            }
        }
        return ABSENT;
    }

    List<MarkupNode> all(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }

    @Nullable
    String text(String... path) {
        return at(path).text;
    }

    /** Returns the text of the first element of this name at any depth. Versions of a format nest it differently. */
    @Nullable
    String find(String wanted) {
        String found = text(wanted);
        for (int i = 0; found == null && i < children.size(); i++) {
            found = children.get(i).find(wanted);
        }
        return found;
    }
}
