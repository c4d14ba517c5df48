package dev.tieout.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.table.internal.spec.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs other programs. */
final class Processes {
    private static final int FIRST_CALLS = 3;

    private Processes() {}

    /** Returns the command that runs the Python peers, if a Python was named. */
    static Optional<List<String>> python(String... arguments) {
        return Optional.ofNullable(System.getProperty("tieout.python"))
                .map(python -> Stream.concat(
                                Stream.of(
                                        python,
                                        Benchmarks.root()
                                                .resolve("benchmarks/peers.py")
                                                .toString()),
                                Stream.of(arguments))
                        .toList());
    }

    /** Runs a class that prints the milliseconds of one call. Returns the median of a few JVMs, each with Java's own settings. */
    static Timing firstCall(Class<?> main, String... arguments) throws IOException, InterruptedException {
        List<String> java = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName());
        double[] millis = new double[FIRST_CALLS];
        for (int i = 0; i < millis.length; i++) {
            millis[i] = Double.parseDouble(output(Lists.plus(java, List.of(arguments))));
        }
        Arrays.sort(millis);
        return new Timing(millis[millis.length / 2], 0);
    }

    /** Runs a peer that times itself, and prints its milliseconds and its answer. */
    static Timing timing(List<String> command) throws IOException, InterruptedException {
        String[] printed = output(command).split(" ", -1);
        return new Timing(Double.parseDouble(printed[0]), Long.parseLong(printed[1]));
    }

    /** Runs a command to its end, and returns what it printed. */
    static String output(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command.get(0) + " failed with exit code " + process.exitValue());
        }
        return output.strip();
    }
}
