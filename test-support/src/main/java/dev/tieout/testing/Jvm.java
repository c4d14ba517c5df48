package dev.tieout.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts another JVM on the tests' class path. */
public final class Jvm {
    private Jvm() {}

    /** Returns a builder for running a main class. Its standard error is merged into its output. */
    public static ProcessBuilder running(Class<?> main, List<String> flags, String... arguments) {
        return running(main.getName(), System.getProperty("java.class.path"), flags, arguments);
    }

    /** As the other overload, for a class on another class path. */
    public static ProcessBuilder running(String main, String classPath, List<String> flags, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dslf4j.internal.verbosity=ERROR",
                "--enable-native-access=ALL-UNNAMED"));
        if (flags.stream().noneMatch(flag -> flag.matches("-XX:\\+Use\\w+GC"))) {
            command.add("-XX:+UseSerialGC");
        }
        command.addAll(flags);
        command.addAll(List.of("-cp", classPath, main));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true);
    }
}
