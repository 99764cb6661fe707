package io.riskdiag.system;

import java.util.List;
import java.util.Map;

/** A real broker that holds the input, and a producer on it. */
interface Upstream {
  /** The settings by which a job reads from here. */
  Map<String, String> settings();

  /** Creates the topic, or adds partitions until it has this many. */
  void partitions(int count) throws Exception;

  void send(int partition, Object message) throws Exception;

  void flush() throws Exception;

  void stop() throws Exception;

  void start() throws Exception;

  default void sendAll(int partitions, List<?> messages) throws Exception {
    for (int i = 0; i < messages.size(); i++) {
      send(i % partitions, messages.get(i));
    }
    flush();
  }
}
