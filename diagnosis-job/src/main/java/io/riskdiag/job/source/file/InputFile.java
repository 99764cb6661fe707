package io.riskdiag.job.source.file;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file to read, or standard input.
 *
 * @param name as the user gave it
 * @param size negative for a pipe, which can be read only once and from its start
 */
public record InputFile(String name, long size) implements Serializable {
  public static final String STANDARD_INPUT = "-";

  /** A file that could not be read to its end. The message names it. */
  public static final class Unreadable extends IOException {
    private static final long serialVersionUID = 1L;

    Unreadable(String name, String cause) {
      super("cannot read " + name + ": " + cause);
    }
  }

  public static InputFile of(String name) throws IOException {
    if (name.equals(STANDARD_INPUT)) {
      return new InputFile(name, -1);
    }
    Path path = Path.of(name);
    if (Files.isDirectory(path)) {
      throw new Unreadable(name, "it is a folder; name the files in it");
    }
    if (!Files.isReadable(path)) {
      throw new Unreadable(name, Files.notExists(path) ? "no such file" : "permission denied");
    }
    return new InputFile(name, Files.isRegularFile(path) ? Files.size(path) : -1);
  }

  InputStream open(long position) throws IOException {
    InputStream in = name.equals(STANDARD_INPUT) ? System.in : new FileInputStream(name);
    in.skipNBytes(position);
    return in;
  }
}
