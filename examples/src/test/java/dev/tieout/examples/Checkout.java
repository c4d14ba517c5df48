package dev.tieout.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs programs as if from the root of the checkout, but in a scratch folder, so that they can write files. */
final class Checkout {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private Checkout() {}

    /** Returns what the process printed, and fails the test unless it ends well. */
    static String run(ProcessBuilder builder, Path scratch) throws IOException, InterruptedException {
        Path data = scratch.resolve("examples/data");
        if (!Files.exists(data)) {
            try (Stream<Path> files = Files.walk(ROOT.resolve("examples/data"))) {
                Files.createDirectories(data.getParent());
                for (Path file : files.toList()) {
                    Files.copy(file, scratch.resolve(ROOT.relativize(file)));
                }
            }
        }
        Process process = builder.directory(scratch.toFile()).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).replace("\r\n", "\n");
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
