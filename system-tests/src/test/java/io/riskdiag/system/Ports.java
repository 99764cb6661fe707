package io.riskdiag.system;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.stream.Stream;

/**
 * Ports for servers that bind late, or that a test stops and starts again. They lie below the range
 * that the system hands out, so no other socket is given one in the meantime.
 */
final class Ports {
  private static final int FIRST = 20_000;
  private static final int END = 32_000;
  private static final int BLOCK = 500;

  /** Holding the first port of a block keeps other test JVMs out of it. */
  private static final ServerSocket CLAIM = claim();

  private static int last = CLAIM.getLocalPort();

  private Ports() {}

  static synchronized int next() {
    while (++last < CLAIM.getLocalPort() + BLOCK) {
      try (ServerSocket free = bind(last)) {
        return free.getLocalPort();
      } catch (IOException taken) {
        // Another program listens there.
      }
    }
    throw new IllegalStateException("all " + BLOCK + " ports of this JVM are used");
  }

  static List<Integer> next(int count) {
    return Stream.generate(Ports::next).limit(count).toList();
  }

  private static ServerSocket claim() {
    for (int port = FIRST; port < END; port += BLOCK) {
      try {
        return bind(port);
      } catch (IOException taken) {
        // Another test JVM has this block.
      }
    }
    throw new IllegalStateException("no block of ports is free from " + FIRST + " to " + END);
  }

  private static ServerSocket bind(int port) throws IOException {
    return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
  }
}
