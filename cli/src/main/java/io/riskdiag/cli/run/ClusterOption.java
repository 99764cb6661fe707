package io.riskdiag.cli.run;

import java.net.URI;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The option that points a command at a Flink cluster rather than at {@code run}. */
public final class ClusterOption {
  @Option(
      names = "--cluster",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      description = "The REST API of the Flink cluster. Default: the embedded Flink of 'run'.")
  private @Nullable URI address;

  public @Nullable URI address() {
    return address;
  }

  static final class Address implements CommandLine.ITypeConverter<URI> {
    @Override
    public URI convert(String text) {
      URI address = URI.create(text.contains("://") ? text : "http://" + text);
      if (address.getHost() == null || address.getPort() < 0) {
        throw new CommandLine.TypeConversionException("expected HOST:PORT, such as 127.0.0.1:8081");
      }
      return address;
    }
  }
}
