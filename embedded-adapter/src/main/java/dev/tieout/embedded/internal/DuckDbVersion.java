package dev.tieout.embedded.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells which DuckDB is on the class path, without loading any of it. The translation is right for one version only. */
public final class DuckDbVersion {
    static final String NEEDED = "2.0.0.1";
    private static final String DRIVER = "org/duckdb/DuckDBDriver.class";
    private static final Pattern JAR = Pattern.compile("duckdb_jdbc-(\\d+(?:\\.\\d+)+)[^/]*\\.jar");

    private DuckDbVersion() {}

    /** Refuses any other version. One that cannot be told, as in a merged jar, gets its chance. */
    public static void require(ClassLoader loader) {
        URL driver = loader.getResource(DRIVER);
        String found = driver == null ? "none" : of(driver).orElse(NEEDED);
        if (!found.equals(NEEDED)) {
            throw new TieoutException(Code.SOURCE_UNAVAILABLE, mismatch(found));
        }
    }

    static String mismatch(String found) {
        return "The embedded engine needs org.duckdb:duckdb_jdbc " + NEEDED + ", but the class path has " + found
                + ". Set that version in your build's dependency management.";
    }

    private static Optional<String> of(URL driver) {
        Matcher jar = JAR.matcher(driver.toString());
        if (jar.find()) {
            return Optional.of(jar.group(1));
        }
        try {
            Manifest manifest = driver.openConnection() instanceof JarURLConnection entry ? entry.getManifest() : null;
            Attributes bundle = manifest == null ? new Attributes() : manifest.getMainAttributes();
            return Optional.ofNullable(bundle.getValue("Bundle-Version"))
                    .filter(version -> "org.duckdb.duckdb_jdbc".equals(bundle.getValue("Bundle-SymbolicName")));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
