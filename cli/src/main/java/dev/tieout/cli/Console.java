package dev.tieout.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.file.internal.AtomicFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;

/** The process's streams and environment. Results go to standard output and everything else to standard error. */
final class Console {
    private final OutputStream out;
    private final OutputStream err;
    private final Map<String, String> environment;
    private final ProgressBar progress;

    Console(OutputStream out, OutputStream err, Map<String, String> environment, boolean isTerminal) {
        this.out = out;
        this.err = err;
        this.environment = environment;
        this.progress = new ProgressBar(isTerminal ? text -> write(err, text) : text -> {}, System::nanoTime);
    }

    OutputStream out() {
        progress.clear();
        return out;
    }

    OutputStream err() {
        progress.clear();
        return err;
    }

    Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name));
    }

    ProgressBar progress() {
        return progress;
    }

    void print(Object text) {
        write(out(), text + "\n");
    }

    void note(Object text) {
        write(err(), text + "\n");
    }

    private static void write(OutputStream stream, String text) {
        try {
            stream.write(text.getBytes(UTF_8));
            stream.flush();
        } catch (IOException e) {
            throw AtomicFile.failure("write", "the output", e);
        }
    }
}
