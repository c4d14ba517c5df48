package dev.tieout.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Third-party test data, which lies in a folder beside the checkout because it is not ours to ship. */
public final class ExternalData {
    private ExternalData() {}

    /** Returns the file or folder, and skips the calling test where it is absent. */
    public static Path path(String name) {
        Path path = Path.of("..", "..", "shared", name).toAbsolutePath().normalize();
        assumeTrue(Files.exists(path), () -> "External test data is absent: " + name);
        return path;
    }
}
