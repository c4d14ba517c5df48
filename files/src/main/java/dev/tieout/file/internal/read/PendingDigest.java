package dev.tieout.file.internal.read;

import dev.tieout.file.ReadOptions;
import dev.tieout.file.internal.Sha256;
import dev.tieout.table.FileDigest;
import dev.tieout.table.internal.job.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A file's SHA-256, which the first thread that has time works out. */
public final class PendingDigest {
    private final Path file;
    private final Job job;
    private final boolean isWanted;
    private final AtomicBoolean isTaken = new AtomicBoolean();
    private volatile @Nullable String sha256;

    PendingDigest(Path file, ReadOptions options, Job job) {
        this.file = file;
        this.job = job;
        this.isWanted = !options.skipsDigest();
    }

    /** Works it out, unless another thread has begun to. */
    public void workOut() throws IOException {
        if (isWanted && !isTaken.getAndSet(true)) {
            sha256 = Sha256.of(file, job);
        }
    }

    /** Returns the digest, or none if the options skip it. Call it once the other threads have ended. */
    List<FileDigest> under(String name) throws IOException {
        String known = sha256;
        return isWanted ? List.of(new FileDigest(name, known == null ? Sha256.of(file, job) : known)) : List.of();
    }
}
