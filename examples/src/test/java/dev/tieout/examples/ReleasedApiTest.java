package dev.tieout.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.testing.Services;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the public API to that of the last release, in source and in binary, but for .ci/allowed-breaks. */
class ReleasedApiTest {
    private static final List<String> RELEASED_MODULES = List.of(
            "core",
            "sql-validation",
            "matching",
            "checks",
            "files",
            "embedded-adapter",
            "jdbc-adapter",
            "snowflake-adapter",
            "reports",
            "store");

    private record AllowedBreak(Pattern change, String upgradeStep) {
        static AllowedBreak parse(String line) {
            String[] parts = line.split(" => ", 2);
            assertThat(parts).as("a break, \" => \" and its upgrade step").hasSize(2);
            return new AllowedBreak(Pattern.compile(parts[0].strip()), parts[1].strip());
        }
    }

    @TempDir
    private Path scratch;

    @Test
    void everyBreakIsAllowed() throws IOException {
        List<JApiCmpArchive> released = archives(
                RELEASED_MODULES.stream().map(module -> Services.released().resolve(module + "/target/classes")));
        List<JApiCmpArchive> current =
                archives(Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                        .map(Path::of)
                        .filter(entry -> entry.startsWith(Checkout.ROOT)));
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.getIgnoreMissingClasses().setIgnoreAllMissingClasses(true);
        List<JApiClass> api = new JarArchiveComparator(options)
                .compare(released, current).stream()
                        .filter(type -> type.getOldClass().isPresent())
                        .filter(type -> !type.getFullyQualifiedName().contains(".internal."))
                        .toList();
        List<String> names = api.stream().map(JApiClass::getFullyQualifiedName).toList();
        // A public type inside a hidden one was never within reach.
        Stream<JApiClass> reachable = api.stream()
                .filter(type -> names.contains(type.getFullyQualifiedName().replaceFirst("\\$.*", "")));
        List<AllowedBreak> allowed = allowedBreaks();

        assertThat(api).hasSizeGreaterThan(100);
        assertThat(reachable.flatMap(ReleasedApiTest::breaks).distinct())
                .as("Breaks to undo, or to list in .ci/allowed-breaks with their upgrade step")
                .filteredOn(change -> allowed.stream()
                        .noneMatch(line -> line.change().matcher(change).matches()))
                .isEmpty();
    }

    @Test
    void everyAllowedBreakHasItsUpgradeStep() throws IOException {
        String changelog =
                Files.readString(Checkout.ROOT.resolve("CHANGELOG.md")).replaceAll("\\s+", " ");
        assertThat(allowedBreaks())
                .extracting(AllowedBreak::upgradeStep)
                .filteredOn(step -> !changelog.contains(step))
                .isEmpty();
    }

    private static List<AllowedBreak> allowedBreaks() throws IOException {
        return Files.readAllLines(Checkout.ROOT.resolve(".ci/allowed-breaks")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(AllowedBreak::parse)
                .toList();
    }

    /** Returns lines such as "source.Dialect.values METHOD_REMOVED". */
    private static Stream<String> breaks(JApiClass type) {
        String name = type.getFullyQualifiedName().replace("dev.tieout.", "").replace('$', '.');
        return Stream.of(
                        breaks(name, type),
                        breaks(name, type.getSuperclass()),
                        type.getInterfaces().stream().flatMap(parent -> breaks(name, parent)),
                        type.getConstructors().stream().flatMap(constructor -> breaks(name + ".new", constructor)),
                        type.getMethods().stream().flatMap(method -> breaks(name + "." + method.getName(), method)),
                        type.getFields().stream().flatMap(field -> breaks(name + "." + field.getName(), field)))
                .flatMap(lines -> lines);
    }

    private static Stream<String> breaks(String name, JApiCompatibility part) {
        return part.getCompatibilityChanges().stream()
                .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                .map(change -> name + " " + change.getType());
    }

    /** japicmp reads only jars, and before the package phase a module is a folder. */
    private List<JApiCmpArchive> archives(Stream<Path> entries) throws IOException {
        List<JApiCmpArchive> archives = new ArrayList<>();
        for (Path entry : entries.toList()) {
            Path jar = entry;
            if (!Files.isRegularFile(entry)) {
                jar = Files.createTempDirectory(scratch, "module").resolve("classes.jar");
                int status = ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "-c0f", jar.toString(), "-C", entry.toString(), ".");
                assertThat(status).as("%s", entry).isZero();
            }
            archives.add(new JApiCmpArchive(jar.toFile(), "0"));
        }
        return archives;
    }
}
