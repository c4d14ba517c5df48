package dev.tieout.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.testing.Jvm;
import dev.tieout.testing.Services;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and runs the Java of the README and of every page. A page's blocks are one method, and a text block right
 * after one is what it prints. With -Dmanual.rewrite=true, the pages get the real output instead of failing.
 */
class ManualTest {
    private static final Pattern BLOCK =
            Pattern.compile("```java\n(.*?)```\n(?:\n```text\n(.*?)```\n)?", Pattern.DOTALL);
    private static final String END_OF_BLOCK = "<end of block>";

    @Test
    void everySnippetRunsAndPrintsWhatItsPageShows(@TempDir Path scratch) throws Exception {
        List<Path> pages = pages(Checkout.ROOT);
        Iterator<String> printed = run(Checkout.ROOT, scratch).iterator();
        for (Path page : pages) {
            String text = Files.readString(page);
            String withRealOutput = BLOCK.matcher(text).replaceAll(block -> {
                String output = printed.next();
                return Matcher.quoteReplacement(
                        block.group(2) == null
                                ? block.group()
                                : "```java\n" + block.group(1) + "```\n\n```text\n" + output + "```\n");
            });
            if (Boolean.getBoolean("manual.rewrite")) {
                Files.writeString(page, withRealOutput);
            } else {
                assertThat(text).as("%s", page.getFileName()).isEqualTo(withRealOutput);
            }
        }
    }

    /** What they print may have changed since. */
    @Test
    void everySnippetOfTheReleasedManualStillRuns(@TempDir Path scratch) throws Exception {
        assertThat(run(Services.released(), scratch)).hasSizeGreaterThan(20);
    }

    private static List<Path> pages(Path checkout) throws IOException {
        try (Stream<Path> docs = Files.list(checkout.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(checkout.resolve("README.md")),
                            docs.filter(file -> file.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    /** Returns what each block of a checkout's manual prints with today's library. */
    private static List<String> run(Path checkout, Path scratch) throws IOException, InterruptedException {
        String classPath = scratch + File.pathSeparator + System.getProperty("java.class.path");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        Path source = Files.writeString(scratch.resolve("Manual.java"), program(checkout));
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, errors, errors, "-proc:none", "-encoding", "UTF-8", "-cp", classPath, source.toString());
        assertThat(status).as(errors.toString(UTF_8)).isZero();

        ProcessBuilder java = Jvm.running(
                        "Manual", classPath, List.of("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"))
                .redirectErrorStream(false)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        return List.of(Checkout.run(java, scratch).split(END_OF_BLOCK, -1));
    }

    private static String program(Path checkout) throws IOException {
        StringBuilder methods = new StringBuilder();
        StringBuilder calls = new StringBuilder();
        for (Path page : pages(checkout)) {
            String method = "page_" + page.getFileName().toString().replaceAll("\\W", "_");
            calls.append(method).append("();\n");
            methods.append("static void ").append(method).append("() throws Exception {\n");
            BLOCK.matcher(Files.readString(page))
                    .results()
                    .forEach(block ->
                            methods.append(block.group(1)).append("System.out.print(\"" + END_OF_BLOCK + "\");\n"));
            methods.append("}\n");
        }
        return Files.readString(checkout.resolve("cli/shell.jsh")) + "public class Manual {\n" + methods
                + "public static void main(String[] args) throws Exception {\n" + calls + "}}\n";
    }
}
