package dev.tieout.file.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Writes a file so that it appears whole or not at all. */
public final class AtomicFile {
    /** What goes into the file. It may close the stream, but need not. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    /** Writes beside the file, then renames. An earlier file keeps its permissions, and survives any failure. */
    public static void write(Path file, Content content) {
        try {
            boolean exists = Files.exists(file);
            if (exists && !Files.isRegularFile(file)) {
                throw new TieoutException(Code.FILE_ERROR, "Cannot write " + file + ": it is not a regular file.");
            }
            Path target = exists ? file.toRealPath() : file.toAbsolutePath();
            Path draft = target.resolveSibling(".tieout-" + UUID.randomUUID() + ".tmp");
            try {
                Files.createFile(draft);
                if (exists) {
                    copyPermissions(target, draft);
                }
                fill(draft, content);
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw failure("write", file, e);
        } catch (UncheckedIOException e) {
            throw failure("write", file, Objects.requireNonNull(e.getCause()));
        }
    }

    /** Writes to a caller's stream instead, and reports a failure in the same words. */
    public static void toStream(OutputStream out, Content content) {
        try {
            content.writeTo(out);
        } catch (IOException e) {
            throw failure("write", "to the stream", e);
        }
    }

    /** Puts an I/O failure into words. The verb is "read" or "write". */
    public static TieoutException failure(String verb, Object file, IOException cause) {
        String start = "Cannot " + verb + " " + file + ": ";
        if (Thread.currentThread().isInterrupted()) {
            return new TieoutException(Code.CANCELLED, start + "the thread was interrupted.", cause);
        }
        String reason = cause.getMessage() + ".";
        if (cause instanceof NoSuchFileException) {
            reason = verb.equals("read") ? "there is no such file." : "its folder does not exist.";
        } else if (cause instanceof AccessDeniedException) {
            reason = "permission is denied.";
        }
        return new TieoutException(Code.FILE_ERROR, start + reason, cause);
    }

    private static void fill(Path draft, Content content) throws IOException {
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
            content.writeTo(CloseShieldOutputStream.wrap(out));
            out.flush();
            channel.force(false);
        }
    }

    private static void copyPermissions(Path from, Path to) throws IOException {
        if (Files.getFileAttributeView(from, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(to, Files.getPosixFilePermissions(from));
        }
    }
}
