package dev.tieout.file.internal.spelling;

import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The short names of time zones that have one meaning in exports. CST, CDT, IST, BST and AST have several. */
final class ZoneNames {
    private ZoneNames() {}

    static @Nullable ZoneOffset offset(String name) {
        String offset = switch (name.toUpperCase(Locale.ROOT)) {
            case "HST" -> "-10";
            case "AKST" -> "-09";
            case "PST", "AKDT" -> "-08";
            case "PDT", "MST" -> "-07";
            case "MDT" -> "-06";
            case "EST" -> "-05";
            case "EDT" -> "-04";
            case "BRT" -> "-03";
            case "Z", "UTC", "GMT", "WET" -> "Z";
            case "CET", "MEZ", "WEST" -> "+01";
            case "CEST", "MESZ", "EET", "SAST" -> "+02";
            case "EEST", "MSK" -> "+03";
            case "HKT", "SGT", "AWST" -> "+08";
            case "JST", "KST" -> "+09";
            case "ACST" -> "+09:30";
            case "AEST" -> "+10";
            case "ACDT" -> "+10:30";
            case "AEDT" -> "+11";
            case "NZST" -> "+12";
            case "NZDT" -> "+13";
            default -> null;
        };
        return offset == null ? null : ZoneOffset.of(offset);
    }
}
