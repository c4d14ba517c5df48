package dev.tieout.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.spec.Require;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command's entry point, and its exit codes. */
@Command(
        name = "tieout",
        description = "Proves that numbers agree.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpWidth = 110,
        versionProvider = Tieout.Version.class,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:It ran.",
            "1:lint found an error, a check failed, an answer was not published, a close could not be prepared, or --fail-on-open applied.",
            "2:It could not run, or no check failed but one could not run."
        })
public final class Tieout {
    static final int RAN = 0;
    static final int FAILED = 1;
    static final int COULD_NOT_RUN = 2;

    private static final int SECONDS_TO_CANCEL = 5;

    private Tieout() {}

    /** Runs the command and exits. */
    public static void main(String[] args) {
        System.setProperty("java.util.logging.SimpleFormatter.format", "Note: %5$s%n");
        // Otherwise SLF4J opens every jar in search of a back end, which slows a short run.
        System.setProperty("slf4j.provider", "org.slf4j.simple.SimpleServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "WARN");
        Console console = new Console(
                new FileOutputStream(FileDescriptor.out),
                System.err,
                System.getenv(),
                Boolean.getBoolean("tieout.terminal"));
        CountDownLatch ended = new CountDownLatch(1);
        Thread job = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> cancel(job, ended)));
        int code = run(console, args);
        ended.countDown();
        System.exit(code);
    }

    /** On Ctrl-C, lets the job cancel its query and remove its half-written report before the JVM ends. */
    private static void cancel(Thread job, CountDownLatch ended) {
        try {
            if (ended.getCount() > 0) {
                job.interrupt();
                boolean unused = ended.await(SECONDS_TO_CANCEL, TimeUnit.SECONDS);
            }
        } catch (InterruptedException expected) {
            // The JVM is ending anyway.
        }
    }

    static int run(Console console, String... args) {
        CommandLine command = new CommandLine(new Tieout());
        Map<String, Supplier<Object>> verbs = new LinkedHashMap<>();
        verbs.put("match", () -> new MatchCommand(console));
        verbs.put("close", () -> new CloseCommand(console));
        verbs.put("run", () -> new RunCommand(console));
        verbs.put("check", () -> new CheckCommand(console));
        verbs.put("gate", () -> new GateCommand(console));
        verbs.put("accept", () -> new AcceptCommand(console));
        verbs.put("lint", () -> new LintCommand(console));
        verbs.put("shell", Shell::new);
        verbs.put("classpath", Classpath::new);
        // Describing a verb to picocli takes longer than matching a small file, so only the one in use is described.
        verbs.forEach((name, verb) -> {
            if (args.length == 0 || !verbs.containsKey(args[0]) || args[0].equals(name)) {
                command.addSubcommand(name, verb.get());
            }
        });
        command.setOut(new PrintWriter(console.out(), true, UTF_8))
                .setErr(new PrintWriter(console.err(), true, UTF_8))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((e, unused) -> fail(
                        console,
                        JdbcUrl.withoutUrls(String.valueOf(e.getMessage())) + "\nTry "
                                + e.getCommandLine().getCommandSpec().qualifiedName() + " --help."))
                .setExecutionExceptionHandler((e, unused, parsed) -> fail(console, explain(e)));
        try {
            return command.execute(args);
        } catch (Error e) {
            // Left to the JVM it would exit with 1, which says that the numbers disagree.
            return fail(console, explain(e instanceof OutOfMemoryError ? Heap.tooLarge(e) : e));
        }
    }

    /** Where the library's message offers a fix in Java, this names the command's way to it. */
    private static String explain(Throwable failure) {
        return failure instanceof TieoutException
                ? String.valueOf(failure.getMessage())
                        .replace("RunOptions.withTimeout", "--timeout")
                        .replace("with WarehouseReconciliation", "with --in-warehouse")
                        .replace("Raise -Xmx", "Raise -Xmx in TIEOUT_JAVA_OPTS")
                : "Unexpected failure: " + JdbcUrl.withoutUrls(failure.toString());
    }

    private static int fail(Console console, String message) {
        console.note(message);
        return COULD_NOT_RUN;
    }

    /** A verb that the launcher script carries out itself. It is here for the help text. */
    abstract static class OfLauncher implements Runnable {
        @Override
        public void run() {
            throw Require.invalid("Run this through the tieout script.");
        }
    }

    @Command(description = "Starts JShell with everything imported. Further arguments go to JShell.")
    static final class Shell extends OfLauncher {}

    @Command(description = "Prints the class path of every module and its dependencies.")
    static final class Classpath extends OfLauncher {}

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "Tieout " + requireNonNullElse(Tieout.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
