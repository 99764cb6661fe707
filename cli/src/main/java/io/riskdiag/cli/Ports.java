package io.riskdiag.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** The check of a {@code --port}. */
public final class Ports {
  private Ports() {}

  public static int checked(int port, CommandSpec command) {
    if (port < 0 || port > 65_535) {
      throw new ParameterException(command.commandLine(), "--port must be from 0 to 65535");
    }
    return port;
  }
}
