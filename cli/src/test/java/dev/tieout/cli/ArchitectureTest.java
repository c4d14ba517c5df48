package dev.tieout.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the arrows of docs/architecture.md. This module has every other on its class path. */
class ArchitectureTest {
    private static final JavaClasses TIEOUT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/testing/"))
            .importPackages("dev.tieout");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "table | ",
                "match | table",
                "filter | table match",
                "dialect | table source",
                "source | table dialect",
                "query | table match dialect source",
                "file | table",
                "statement | table file",
                "embedded | table dialect source query file",
                "jdbc | table dialect source",
                "snowflake | table dialect source jdbc",
                "reconcile | table match filter dialect source query",
                "close | table match filter dialect source query reconcile",
                "check | table match dialect source query",
                "publish | table match dialect source query check",
                "report | table match filter dialect source query file reconcile close check publish",
                "store | table match filter dialect source query reconcile close check publish"
            })
    void aPackageUsesOnlyThoseBelowIt(String name, String allowed) {
        Set<String> used = TIEOUT.stream()
                .filter(type -> top(type).equals(name))
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(dependency -> top(dependency.getTargetClass()))
                .collect(Collectors.toSet());
        assertThat(used).contains(name).isSubsetOf((name + "  " + allowed).split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource({
        "org.duckdb, embedded",
        "net.sf.jsqlparser, query embedded",
        "net.snowflake, snowflake",
        "org.postgresql, jdbc store",
        "io.trino, jdbc",
        "org.sqlite, store",
        "org.dhatim, file",
        "io.deephaven, file",
        "com.prowidesoftware, statement",
        "com.ctc.wstx, file statement",
        "picocli, cli"
    })
    void aHeavyLibraryStaysInItsPlace(String library, String homes) {
        noClasses()
                .that()
                .resideOutsideOfPackages(Arrays.stream(homes.split(" ", -1))
                        .map(home -> "dev.tieout." + home + "..")
                        .toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library + "..")
                .check(TIEOUT);
    }

    /** All other internal types belong to one module. Before you add one here, try to do without. */
    private static final Map<String, String> SHARED = Map.ofEntries(
            Map.entry(
                    "table.internal.column",
                    "Aligned Column ColumnBuilder ColumnTable Grouping Numbers RowOrder TextBuilder TextColumn Values WordBuilder WordColumn"),
            Map.entry("table.internal.job", "Heap Job"),
            Map.entry("table.internal.rows", "IntList Rows"),
            Map.entry("table.internal.spec", "HiddenImplementation Lists Require"),
            Map.entry("table.internal.text", "JsonText Names UserPattern Wording"),
            Map.entry("match.internal", "Agreement Pairing"),
            Map.entry("filter.internal", "RowFilter"),
            Map.entry("source.internal", "Fragment HashedComparison Lexer SideQuery SpelledValues"),
            Map.entry("query.internal", "ConditionColumns SelectItem Syntax TypeName"),
            Map.entry("file.internal", "AtomicFile ColumnNotes Sha256 Sheet ValueText"),
            Map.entry("reconcile.internal", "Snapshot"));

    @Test
    void modulesShareOnlyTheListedInternals() {
        Set<String> crossing = TIEOUT.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> !top(use.getTargetClass().getBaseComponentType()).isEmpty()
                        && use.getTargetClass()
                                .getBaseComponentType()
                                .getPackageName()
                                .contains(".internal")
                        && !module(use.getOriginClass())
                                .equals(module(use.getTargetClass().getBaseComponentType())))
                .map(use -> use.getTargetClass()
                        .getBaseComponentType()
                        .getName()
                        .replaceFirst("\\$.*", "")
                        .substring("dev.tieout.".length()))
                .collect(Collectors.toCollection(TreeSet::new));
        assertThat(crossing)
                .isSubsetOf(SHARED.entrySet().stream()
                        .flatMap(shared -> Arrays.stream(shared.getValue().split(" ", -1))
                                .map(name -> shared.getKey() + "." + name))
                        .toList());
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(TIEOUT.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    /** Returns the jar or folder that a class comes from. */
    private static String module(JavaClass type) {
        return type.getSource().orElseThrow().getUri().toString().replaceFirst("dev/tieout/[\\w/$-]+\\.class$", "");
    }

    @Test
    void noPublicSignatureNamesAnInternalOrThirdPartyType() {
        List<String> leaks = TIEOUT.stream()
                .filter(ArchitectureTest::isApi)
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC)
                        || member.getModifiers().contains(JavaModifier.PROTECTED))
                .filter(member -> member.getAllInvolvedRawTypes().stream()
                        .map(JavaClass::getBaseComponentType)
                        .anyMatch(
                                type -> !type.isPrimitive() && !type.getName().matches("javax?\\..*") && !isApi(type)))
                .map(JavaMember::getFullName)
                .toList();
        assertThat(leaks).isEmpty();
    }

    private static boolean isApi(JavaClass type) {
        return !top(type).isEmpty()
                && !type.getPackageName().contains(".internal")
                && type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass().map(ArchitectureTest::isApi).orElse(true);
    }

    /** Returns "match" for anything under dev.tieout.match, and "" for what is not Tieout's. */
    private static String top(JavaClass type) {
        return type.getPackageName().startsWith("dev.tieout.")
                ? type.getPackageName().split("\\.", -1)[2]
                : "";
    }
}
