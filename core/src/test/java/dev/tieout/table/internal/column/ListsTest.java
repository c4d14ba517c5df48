package dev.tieout.table.internal.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.internal.spec.Lists;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ListsTest {
    @Test
    void aLazyListStaysLazyAndAnyOtherIsCopied() {
        List<Integer> asked = new ArrayList<>();
        List<Integer> lazy = Lists.copy(Lists.lazy(3, index -> {
            asked.add(index);
            return 10 * index;
        }));
        List<Integer> before = Lists.copy(asked);

        assertThat(List.of(lazy.size(), lazy.get(2))).containsExactly(3, 20);
        assertThat(asked).containsExactly(2);
        assertThat(before).isEmpty();
        assertThatThrownBy(() -> lazy.get(3)).isInstanceOf(IndexOutOfBoundsException.class);
    }
}
