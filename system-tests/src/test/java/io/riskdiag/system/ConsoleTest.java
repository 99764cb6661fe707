package io.riskdiag.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleTest {
  static final List<String> HOSTILE =
      List.of(
          "<img src=x onerror=\"document.title='hit'\">",
          "=1+1",
          "a/../b?c#d%2F+ e",
          "..",
          "x\u001b[31m\u202egnp",
          "__proto__");

  @TempDir Path folder;

  /**
   * The example's events, and merchants with hostile ids and notes that each lost offsets 1 and 2.
   */
  static Path result(Path folder) throws IOException {
    List<Object> events =
        new ArrayList<>(Files.readAllLines(Launched.PROJECT.resolve("examples/events.jsonl")));
    for (String id : HOSTILE) {
      events.addAll(
          List.of(
              Events.transaction(id, Events.START, 0).put("batchId", id).put("channel", id),
              Events.transaction(id, Events.START, 3).put("batchId", id),
              Events.command(id, Events.START, id, "MIGRATE").put("toTier", "HIGH").put("note", id),
              id));
    }
    Diagnose run =
        Diagnose.run(folder.resolve("result"), Diagnose.write(folder.resolve("in.jsonl"), events));
    assertThat(run.exit()).isZero();
    return run.folder();
  }

  static String awaitLoaded(Launched console) throws IOException {
    String url = console.awaitText("console is at (\\S+)/\\n");
    await()
        .atMost(Launched.PATIENCE)
        .until(() -> Rig.fetch(url + "/api/fleet").contains("\"loading\":false"));
    return url;
  }

  /** Java's client lets no one choose the Host header. */
  private static String status(String url, String request, String... headers) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), URI.create(url).getPort())) {
      socket
          .getOutputStream()
          .write(
              (request
                      + " HTTP/1.1\r\n"
                      + String.join("\r\n", headers)
                      + "\r\nConnection: close\r\n\r\n")
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9);
    }
  }

  @Test
  void theApiAnswersForAResultAndOnlyToItsOwnName() throws Exception {
    try (Launched console =
        new Launched(folder, "console", "--port", 0, "--from", result(folder))) {
      String url = awaitLoaded(console);
      JsonNode fleet = Schemas.JSON.readTree(Rig.fetch(url + "/api/fleet"));
      assertThat(OnRig.texts(List.of(fleet), "freshness/state", "latest/windowEnd", "tiers/MEDIUM"))
          .containsExactly("FILE 2026-03-01T08:07:30Z 1");
      assertThat(
              Schemas.JSON
                  .readTree(Rig.fetch(url + "/api/merchants?q=BAK"))
                  .at("/merchants/0/merchantId")
                  .asText())
          .isEqualTo("bakery");
      assertThat(
              Schemas.JSON
                  .readTree(Rig.fetch(url + "/api/merchants/bakery"))
                  .at("/batches/0/ranges/0"))
          .hasToString("{\"from\":10,\"to\":14}");
      String slashed = HOSTILE.get(2);
      assertThat(
              Schemas.JSON
                  .readTree(
                      Rig.fetch(
                          url
                              + "/api/merchants/"
                              + URLEncoder.encode(slashed, UTF_8).replace("+", "%20")))
                  .get("merchantId")
                  .asText())
          .isEqualTo(slashed);
      assertThat(
              OnRig.texts(
                  List.of(
                      Schemas.JSON.readTree(
                          Rig.fetch(url + "/api/decisions?from=2026-03-01T08:02:00Z"))),
                  "pendingCount",
                  "total",
                  "matrix/LOW/MEDIUM"))
          .containsExactly(HOSTILE.size() + " 1 1");
      assertThat(Rig.fetch(url + "/api/owed.csv"))
          .contains("\r\n'=1+1,'=1+1,2026-03-01T08:05:30Z,2,0,1,2\r\n", "bakery,B7,", ",5,0,10,14")
          .doesNotContain("\u001b");

      String own = "Host: localhost:1";
      assertThat(
              List.of(
                  status(url, "GET /", own),
                  status(url, "GET /", "Host: localhost.example"),
                  status(url, "GET /api/fleet", "Host: example.org"),
                  status(url, "POST /api/fleet", own),
                  status(url, "GET /api/merchants/nobody", own),
                  status(url, "GET /api/merchants?limit=x", own)))
          .containsExactly("200", "403", "403", "404", "404", "400");
    }
  }

  @Test
  void anyOtherAddressNeedsATokenAndWithOneEveryRequestDoes() throws Exception {
    Path result = result(folder);
    Call open = Call.of("console", "--from", result, "--port", 0, "--bind", "0.0.0.0");
    assertThat(open.exit()).isEqualTo(2);
    assertThat(open.err()).contains("RISKDIAG_CONSOLE_TOKEN");

    String token = "sixteen-characters";
    try (Launched console =
        new Launched(
            Map.of("RISKDIAG_CONSOLE_TOKEN", token),
            folder,
            Call.words(Launched.LAUNCHER, "console", "--port", 0, "--from", result))) {
      String url = console.awaitText("console is at (\\S+)/\\n");
      assertThat(
              Stream.of(
                      "X: none",
                      "Authorization: Bearer wrong",
                      "Authorization: Basic !",
                      "Authorization: Bearer " + token,
                      "Authorization: Basic "
                          + Base64.getEncoder().encodeToString(("any:" + token).getBytes(UTF_8)))
                  .toList())
          .map(header -> status(url, "GET /app.js", "Host: console.example", header))
          .containsExactly("401", "401", "401", "200", "200");
      assertThat(console.out() + console.err()).doesNotContain(token);
    }
  }
}
