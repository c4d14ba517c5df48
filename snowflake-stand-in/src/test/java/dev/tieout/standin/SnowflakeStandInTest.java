package dev.tieout.standin;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Locale;
import org.junit.jupiter.api.Test;

class SnowflakeStandInTest {
    @Test
    void refusesALocaleInWhichTheDriverOverlooksItsSwitches() {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        try {
            assertThatThrownBy(SnowflakeStandIn::requireDriverStaysLocal).hasMessageContaining("-Duser.language=en");
        } finally {
            Locale.setDefault(before);
        }
    }
}
