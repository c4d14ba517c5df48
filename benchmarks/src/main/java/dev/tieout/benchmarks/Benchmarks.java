package dev.tieout.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs suites, each in a JVM of its own with the heap that it is meant for, and prints Markdown. */
public final class Benchmarks {
    private interface Body {
        void run() throws Exception;
    }

    private record Suite(String name, String heap, Body body) {}

    private static final List<Suite> SUITES = List.of(
            new Suite("memory", "4g", PeerSuites::inMemory),
            new Suite("memory-5m", "6g", PeerSuites::inMemoryLarge),
            new Suite("files", "4g", PeerSuites::fromFiles),
            new Suite("wide", "4g", WideSuite::run),
            new Suite("tables", "4g", TableSuite::run),
            new Suite("command", "256m", CommandSuite::run),
            new Suite("features", "6g", FeatureSuite::run),
            new Suite("small", "1g", SizeSuites::small),
            new Suite("heap", "2g", SizeSuites::heap),
            new Suite("growth", "8g", SizeSuites::growth),
            new Suite("shapes", "6g", Shapes::matching),
            new Suite("sums", "4g", PeerSuites::sums),
            new Suite("rules", "4g", WorkSuites::decisionsAndRules),
            new Suite("refresh", "4g", WorkSuites::refresh),
            new Suite("embedded", "4g", EmbeddedSuites::run),
            new Suite("sql-rules", "512m", SqlSuites::rules),
            new Suite("diagnostics", "512m", SqlSuites::diagnostics),
            new Suite("warehouse", "256m", DatabaseSuites::warehouse),
            new Suite("jdbc", "2g", DatabaseSuites::jdbc),
            new Suite("diff", "256m", TwoDatabaseSuites::diff),
            new Suite("trino", "256m", TwoDatabaseSuites::trino),
            new Suite("checks", "1g", CheckSuites::run),
            new Suite("store", "2g", StorageSuites::store),
            new Suite("closes", "2g", CloseSuites::run),
            new Suite("workbook", "512m", StorageSuites::workbook),
            new Suite("reports", "6g", ReportSuites::run),
            new Suite("page", "2g", PageSuite::run),
            new Suite("payments", "4g", PaymentSuites::growth),
            new Suite("chance", "1g", PaymentSuites::chance),
            new Suite("memos", "2g", PaymentSuites::memos),
            new Suite("reasons", "4g", WorkSuites::reasonsAndSuggestions));

    private Benchmarks() {}

    static Path root() {
        return Path.of(System.getProperty("tieout.root", "."));
    }

    /** Returns the folder for generated files, which later runs use again. */
    static Path scratch() {
        return root().resolve("benchmarks/target/data");
    }

    public static void main(String[] args) throws Exception {
        System.setOut(new PrintStream(System.out, true, UTF_8));
        String forked = System.getProperty("tieout.suite");
        if (forked != null) {
            suite(forked).body.run();
            return;
        }
        List<String> names = new ArrayList<>(List.of(args));
        List<String> properties = new ArrayList<>(List.of("-Dtieout.root=" + root()));
        int python = names.indexOf("--python");
        if (python >= 0 && python + 1 < names.size()) {
            properties.add("-Dtieout.python=" + names.remove(python + 1));
            names.remove(python);
        }
        List<Suite> chosen =
                names.isEmpty() ? SUITES : names.stream().map(Benchmarks::suite).toList();
        System.out.println(
                "Java " + Runtime.version() + ", " + Runtime.getRuntime().availableProcessors() + " processors");
        boolean failed = false;
        for (Suite suite : chosen) {
            System.out.println("\n### " + suite.name + "\n");
            failed |= fork(suite, properties) != 0;
        }
        System.exit(failed ? 1 : 0);
    }

    private static Suite suite(String name) {
        return SUITES.stream()
                .filter(suite -> suite.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no suite " + name + ". The suites are "
                        + SUITES.stream().map(Suite::name).toList()));
    }

    private static int fork(Suite suite, List<String> properties) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms" + suite.heap,
                "-Xmx" + suite.heap,
                "-XX:+AlwaysPreTouch",
                "--enable-native-access=ALL-UNNAMED",
                "-Dtieout.suite=" + suite.name));
        command.addAll(properties);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Benchmarks.class.getName()));
        return new ProcessBuilder(command).inheritIO().start().waitFor();
    }
}
