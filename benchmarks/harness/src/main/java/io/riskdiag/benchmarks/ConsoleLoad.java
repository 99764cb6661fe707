package io.riskdiag.benchmarks;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "console", description = "Times the console, top and explain on a day of rows.")
final class ConsoleLoad implements Callable<Integer> {
  private static final int REQUESTS = 300;

  @Mixin Options options;

  @Option(names = "--merchants", description = "Of the fleet (${DEFAULT-VALUE}).")
  int merchants = 100_000;

  @Option(
      names = "--whole-slides",
      description = "The last slides, in which every merchant has a diagnosis (${DEFAULT-VALUE}).")
  int wholeSlides = 40;

  private final HttpClient http = HttpClient.newHttpClient();
  private final Table table = new Table("what", "measured");
  private final int port = Child.freePort();

  ConsoleLoad() throws IOException {}

  @Override
  public Integer call() throws IOException, InterruptedException {
    // That workload stands for a heap of 1 GiB.
    var riskdiag = new Riskdiag(options, Workload.TEN_GIGABYTES);
    riskdiag.diagnoseExample();
    try (var broker = new Broker(options)) {
      try (var day = new DayOfRows(broker, merchants, options.seed)) {
        table.row("rows in the topics", day.write(wholeSlides));
      }
      List<String> settings = List.of("kafka.bootstrap-servers=" + broker.servers());
      for (List<String> command :
          List.of(
              List.of("explain", "M0"),
              List.of("explain", "M" + (merchants - 1)),
              List.of("top"))) {
        table.row(
            String.join(" ", command) + ", s",
            Child.complete(
                    riskdiag.command(command, settings), options.log(String.join("-", command)))
                .wallSeconds());
      }
      try (var console =
          new Child(
              riskdiag.command(List.of("console", "--port=" + port), settings),
              options.log("console"))) {
        console.awaitLine("The console is at");
        console.await(
            "it knew every merchant's status",
            () ->
                get("merchants?limit=1&status=HEALTHY")
                    .contains("\"total\":" + (merchants - merchants / 100) + ","));
        table.row("console usable, s", console.usage().wallSeconds());
        time("while it reads the past");
        console.await("it had read the past", () -> get("fleet").contains("\"loading\":false"));
        table.row("past read, s", console.usage().wallSeconds());
        time("afterwards");
      }
    } finally {
      options.scratch("");
    }
    Report.publish(options, "console", table.toString(), List.of());
    return 0;
  }

  private void time(String when) throws IOException, InterruptedException {
    var random = new Random(options.seed);
    double[] millis = new double[REQUESTS];
    for (int i = 0; i < REQUESTS; i++) {
      String path =
          List.of(
                  "fleet",
                  "merchants",
                  "merchants?q=" + random.nextInt(1000),
                  "merchants/M" + random.nextInt(merchants),
                  "decisions")
              .get(i % 5);
      long began = System.nanoTime();
      get(path);
      millis[i] = (System.nanoTime() - began) / 1e6;
    }
    Arrays.sort(millis);
    table.row("API median " + when + ", ms", millis[REQUESTS / 2]);
    table.row("API p99 " + when + ", ms", millis[REQUESTS * 99 / 100]);
  }

  private String get(String path) throws IOException, InterruptedException {
    var answer =
        http.send(
            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/api/" + path)).build(),
            HttpResponse.BodyHandlers.ofString());
    if (answer.statusCode() != 200) {
      throw new IOException(path + " gave " + answer.statusCode());
    }
    return answer.body();
  }
}
