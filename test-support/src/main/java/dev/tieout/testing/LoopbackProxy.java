package dev.tieout.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Relays connections to the server of a JDBC URL, and can break them as a network does. */
public final class LoopbackProxy implements AutoCloseable {
    private final String url;
    private final URI target;
    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private volatile boolean silent;

    /** Starts to listen on 127.0.0.1. The URL must name its port. */
    public LoopbackProxy(String url) throws IOException {
        this.url = url;
        this.target = URI.create(url.substring("jdbc:".length()).replaceFirst("\\?.*", ""));
        this.listener = new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        threads.execute(this::accept);
    }

    /** Returns the URL that goes through this proxy. */
    public String url() {
        return url.replace(target.getAuthority(), "127.0.0.1:" + listener.getLocalPort());
    }

    /** Ends every connection. */
    public void drop() {
        sockets.forEach(LoopbackProxy::end);
    }

    /** Keeps the connections open, and delivers nothing more on them. */
    public void fallSilent() {
        silent = true;
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                if (silent) {
                    end(client);
                    continue;
                }
                Socket server = new Socket(target.getHost(), target.getPort());
                sockets.addAll(List.of(client, server));
                threads.execute(() -> relay(client, server));
                threads.execute(() -> relay(server, client));
            }
        } catch (IOException expected) {
            // The proxy was closed.
        }
    }

    private void relay(Socket from, Socket to) {
        byte[] buffer = new byte[1 << 16];
        try {
            for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                to.getOutputStream().write(buffer, 0, silent ? 0 : count);
            }
        } catch (IOException expected) {
            // One end has gone, and the other follows.
        }
        end(to);
    }

    private static void end(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        drop();
        threads.shutdownNow();
    }
}
