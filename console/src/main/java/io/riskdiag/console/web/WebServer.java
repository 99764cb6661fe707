package io.riskdiag.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.Javalin;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import io.javalin.http.staticfiles.Location;
import io.javalin.util.JavalinBindException;
import io.riskdiag.console.model.FleetModel;
import io.riskdiag.console.model.Owed;
import io.riskdiag.console.model.Views;
import io.riskdiag.console.rows.RowStore;
import io.riskdiag.core.settings.SettingException;
import io.riskdiag.job.Failure;
import io.riskdiag.model.json.Json;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.RowKind;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.net.InetSocketAddress;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The console's page and JSON API. It only reads. */
public final class WebServer implements AutoCloseable {
  private static final int MIN_TOKEN_LENGTH = 16;
  private static final int MAX_LIMIT = 1000;
  private static final String CHARTS =
      "/META-INF/resources/webjars/chart.js/4.4.9/dist/chart.umd.js";

  private final FleetModel model;
  private final RowStore rows;
  private final Javalin server;

  /** An export reads a whole topic, and holds all that is owed. */
  private final Semaphore exports = new Semaphore(1);

  /**
   * @param token needed on any address but loopback
   */
  public WebServer(
      FleetModel model, RowStore rows, InetSocketAddress address, @Nullable String token) {
    if (token == null
        ? !address.getAddress().isLoopbackAddress()
        : token.length() < MIN_TOKEN_LENGTH) {
      throw new SettingException(
          "set RISKDIAG_CONSOLE_TOKEN to a secret of "
              + MIN_TOKEN_LENGTH
              + " characters or more; any address but loopback needs one");
    }
    this.model = model;
    this.rows = rows;
    server =
        Javalin.create(
            config -> {
              config.showJavalinBanner = false;
              config.startupWatcherEnabled = false;
              config.staticFiles.add("/io/riskdiag/console/page", Location.CLASSPATH);
            });
    server.before(new Gate(token));
    // The library's jar has no entries for folders, without which it cannot be served as one.
    server.get(
        "/chart/chart.umd.js",
        request ->
            request
                .contentType("text/javascript")
                .result(Objects.requireNonNull(WebServer.class.getResourceAsStream(CHARTS))));
    server.get("/api/fleet", request -> answer(request, model.fleet(Instant.now())));
    server.get(
        "/api/merchants",
        request ->
            answer(
                request,
                model.merchants(
                    parameter(request, "q", text -> text).orElse(""),
                    parameter(request, "status", Views.Status::valueOf).orElse(null),
                    limit(request))));
    server.get("/api/merchants/<id>", request -> merchant(request, request.pathParam("id")));
    server.get(
        "/api/merchant",
        request -> merchant(request, parameter(request, "id", text -> text).orElse("")));
    server.get(
        "/api/decisions",
        request ->
            answer(
                request,
                model.decisions(
                    parameter(request, "from", Instant::parse).orElse(Instant.MIN),
                    parameter(request, "to", Instant::parse).orElse(Instant.MAX),
                    parameter(request, "status", Decision.Status::valueOf).orElse(null),
                    limit(request))));
    server.get("/api/dead-letters", request -> answer(request, model.deadLetters()));
    server.get("/api/owed.csv", this::export);
    try {
      server.start(address.getAddress().getHostAddress(), address.getPort());
    } catch (JavalinBindException e) {
      throw new Failure("cannot listen on " + address.getHostString() + ":" + address.getPort(), e);
    }
  }

  public int port() {
    return server.port();
  }

  private void merchant(Context request, String id) {
    answer(
        request,
        model
            .merchant(id, Instant.now())
            .orElseThrow(() -> new NotFoundResponse("no row of this merchant has been read")));
  }

  private void export(Context request) throws IOException, InterruptedException {
    exports.acquire();
    try {
      Owed owed = new Owed();
      rows.each(
          RowKind.BATCHES,
          parameter(request, "merchant", text -> text).orElse(null),
          row -> owed.add((BatchReport) row));
      request
          .contentType("text/csv; charset=utf-8")
          .header("Content-Disposition", "attachment; filename=\"owed.csv\"");
      OwedCsv.write(owed.all(), new OutputStreamWriter(request.outputStream(), UTF_8));
    } finally {
      exports.release();
    }
  }

  private static void answer(Context request, Object view) {
    request.contentType("application/json").result(Json.of(view));
  }

  private static int limit(Context request) {
    int limit = parameter(request, "limit", Integer::valueOf).orElse(100);
    if (limit < 1 || limit > MAX_LIMIT) {
      throw new BadRequestResponse("limit must be from 1 to " + MAX_LIMIT);
    }
    return limit;
  }

  private static <T> Optional<T> parameter(
      Context request, String name, Function<String, T> reader) {
    try {
      return Optional.ofNullable(request.queryParam(name))
          .filter(text -> !text.isEmpty())
          .map(reader);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new BadRequestResponse(
          name + " is not valid; statuses are in capitals, and times like 2026-03-01T08:00:00Z");
    }
  }

  @Override
  public void close() {
    server.stop();
  }
}
