package io.riskdiag.job.source;

import io.riskdiag.model.row.DeadLetter;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Where rule changes come from. */
public interface RuleFeed extends Serializable, AutoCloseable {
  /**
   * @param id the same each time that the message is read, and no other message's
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Message(String id, byte[] value, DeadLetter.Source source) {}

  /** Reads all that there is now, from the start. */
  void readAll(Consumer<Message> out);

  /** Reads what has come since, without waiting. */
  default void readNew(Consumer<Message> out) {}

  @Override
  default void close() {}

  static RuleFeed none() {
    return out -> {};
  }

  /** One change a line. */
  static RuleFeed ofFile(String name) throws IOException {
    // Latin-1 keeps each byte as it is, for the parser to judge.
    String[] lines = Files.readString(Path.of(name), StandardCharsets.ISO_8859_1).split("\n", -1);
    return out -> {
      for (int i = 0; i < lines.length; i++) {
        out.accept(
            new Message(
                Integer.toString(i),
                lines[i].getBytes(StandardCharsets.ISO_8859_1),
                DeadLetter.Source.inFile(name, i + 1L, null)));
      }
    };
  }
}
