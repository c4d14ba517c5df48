package dev.tieout.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import com.samskivert.mustache.Template;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.text.Wording;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes a document as one HTML page. The template escapes every value but the page's own style and script. */
public final class PageReport {
    private static final int LONGEST_PROSE = 2_000;
    private static final int LONGEST_SQL = 100_000;
    private static final String STYLE = resource("page.css");
    private static final String SCRIPT = resource("page.js");
    private static final Template PAGE = Mustache.compiler()
            .emptyStringIsFalse(true)
            .withLoader(name -> new StringReader(resource(name + ".mustache")))
            .compile(resource("page.mustache"));

    private PageReport() {}

    public static void write(Document document, OutputStream out, Job job) throws IOException {
        job.checkpoint();
        job.progress("Writing", 0, 1);
        Map<String, Object> page = Map.of(
                "kind", document.kind(),
                "title", PageText.of(document.title(), LONGEST_PROSE),
                "tone", lowerCase(document.tone()),
                "verdict", document.verdict(),
                "notices", prose(document.notices()),
                "sections",
                        document.sections().stream().map(PageReport::section).toList(),
                "style", STYLE,
                "styleHash", hash(STYLE),
                "script", SCRIPT,
                "scriptHash", hash(SCRIPT));
        Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        try {
            PAGE.execute(page, writer);
        } catch (MustacheException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw e;
        }
        writer.flush();
        job.progress("Writing", 1, 1);
    }

    private static Map<String, Object> section(Document.Section section) {
        return Map.of(
                "name", section.title(),
                "anchor", section.title().toLowerCase(Locale.ROOT).replaceAll("\\W+", "-"),
                "parts", section.parts().stream().map(PageReport::part).toList());
    }

    private static Map<String, Object> part(Part part) {
        boolean isBars = part.style() == Part.Style.BARS;
        boolean isSql = part.style() == Part.Style.SQL;
        PageTable table = new PageTable(part);
        boolean empty = part.table().rowCount() == 0;
        return Map.of(
                "look",
                lowerCase(part.style()) + (table.isWide() ? " wide" : ""),
                "heading",
                PageText.of(part.heading(), LONGEST_PROSE),
                "notes",
                prose(Lists.plus(part.notes(), isSql ? List.of() : table.cuts())),
                "none",
                empty && !part.table().columns().isEmpty(),
                "bars",
                isBars ? bars(part.table()) : List.of(),
                "sql",
                isSql ? PageText.of(part.text(), LONGEST_SQL) : "",
                "table",
                isBars || isSql || empty ? List.of() : List.of(table.model()));
    }

    private static List<Map<String, Object>> bars(ColumnTable table) {
        if (table.rowCount() == 0) {
            return List.of();
        }
        long[] counts = Arrays.copyOf(((WordColumn) table.column(1)).longs(), table.rowCount());
        long all = Math.max(1, Arrays.stream(counts).sum());
        return IntStream.range(0, counts.length)
                .mapToObj(row -> {
                    String label = (String) table.column(0).present(row);
                    return Map.<String, Object>of(
                            "label", label,
                            "hue", PageText.hue(label),
                            "count", Wording.count(counts[row]),
                            "share", share(counts[row], all),
                            "width", counts[row] == 0 ? 0 : Math.max(0.5, 100.0 * counts[row] / all));
                })
                .toList();
    }

    /** Never rounds to none or to all. */
    private static String share(long count, long all) {
        long tenths = Math.round(1000.0 * count / all);
        return tenths == 0 && count > 0
                ? "<0.1%"
                : tenths == 1000 && count < all ? ">99.9%" : BigDecimal.valueOf(tenths, 1) + "%";
    }

    private static List<String> prose(List<String> texts) {
        return texts.stream().map(text -> PageText.of(text, LONGEST_PROSE)).toList();
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static String hash(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A browser hashes inline text with its line ends made LF, whatever the checkout did to them. */
    private static String resource(String name) {
        try (InputStream in = requireNonNull(PageReport.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
