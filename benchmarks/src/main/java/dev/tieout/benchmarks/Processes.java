package dev.tieout.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs other programs. */
final class Processes {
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
