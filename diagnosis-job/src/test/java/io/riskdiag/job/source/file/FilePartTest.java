package io.riskdiag.job.source.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.riskdiag.job.source.Reading;
import io.riskdiag.model.Event;
import io.riskdiag.model.parse.EventParser;
import io.riskdiag.model.parse.Mapping;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FilePartTest {
  private static String event(int offset) {
    return "{\"merchantId\":\"M],\\\"{\",\"timestamp\":1,\"batchId\":\"b\",\"x\":[{},{\"y\":{}}],\"offset\":"
        + offset
        + "}";
  }

  /** Each reading as its offset, or as its dead letter's line and reason. */
  private static List<String> read(byte[] content, long... cuts) throws IOException {
    Path path = Files.write(Files.createTempFile("part", ".json"), content);
    try {
      List<Reading> readings = new ArrayList<>();
      for (int part = 0; part <= cuts.length; part++) {
        new FilePart(
                InputFile.of(path.toString()),
                part == 0 ? 0 : cuts[part - 1],
                part == cuts.length ? Long.MAX_VALUE : cuts[part],
                new EventParser(null, Duration.ZERO, Mapping.NONE),
                bytes -> {})
            .read(cuts.length > 0, Long.MAX_VALUE, readings::add);
      }
      return readings.stream()
          .map(
              reading ->
                  reading.event() instanceof Event.Transaction transaction
                      ? Long.toString(transaction.offset())
                      : reading.deadLetter() == null
                          ? "empty"
                          : reading.deadLetter().reason()
                              + "@"
                              + reading.deadLetter().source().line())
          .toList();
    } finally {
      Files.delete(path);
    }
  }

  /**
   * A number in angle brackets stands for the event with that offset, and a bar for a line feed.
   */
  private static byte[] text(String sketch) {
    return Pattern.compile("<(\\d)>")
        .matcher(sketch.replace('|', '\n'))
        .replaceAll(found -> Matcher.quoteReplacement(event(Integer.parseInt(found.group(1)))))
        .getBytes(UTF_8);
  }

  static Stream<Arguments> layouts() {
    return Stream.of(
        arguments("<1>|<2>", "1 2"),
        arguments("\uFEFF<1>\r|\r|<2>\r|", "1 empty 2"),
        arguments("[<1>,<2>]", "1 2"),
        arguments("\uFEFF [|  <1>,|  <2>|]|", "1 2"),
        arguments("[<1>]|[<2>]|", "1 2"),
        arguments("[]", ""),
        arguments("[|<1>,|7,|<2>|]", "1 MALFORMED_JSON@3 2"),
        arguments("[|<1>,|{\"merchantId\":\"M,|<2>|<3>]", "1 MALFORMED_JSON@3 2 3"),
        arguments("[|<1>,|<2>", "1 2 MALFORMED_JSON@3"),
        arguments("[1,2,3]|<1>|<2>", "MALFORMED_JSON@1 1 2"),
        arguments("[INFO] started|<1>", "MALFORMED_JSON@1 1"),
        arguments("<1>|{\"merchantId\"|<2>", "1 MALFORMED_JSON@2 2"));
  }

  @ParameterizedTest(name = "{index}: {1}")
  @MethodSource("layouts")
  void aBrokenMessageCostsNoOther(String sketch, String expected) throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(text(sketch));
    }

    assertThat(String.join(" ", read(text(sketch)))).isEqualTo(expected);
    assertThat(String.join(" ", read(zipped.toByteArray()))).isEqualTo(expected);
  }

  @Test
  void aMessageOverTheLimitIsSkippedToItsEnd() throws IOException {
    String atLimit = " ".repeat((1 << 20) - event(2).length()) + "<2>";
    String huge = "{\"x\":\"" + "x".repeat(5 << 20) + "\"}";

    assertThat(read(text("<1>|" + atLimit + "\r| " + atLimit + "|" + huge + "|<3>")))
        .containsExactly("1", "2", "TOO_LARGE@3", "TOO_LARGE@4", "3");
    assertThat(read(text("[<1>," + huge + ",<3>]"))).containsExactly("1", "TOO_LARGE@1", "3");
  }

  @Property(seed = "10", tries = 150)
  void anyCutIntoPartsReadsEachLineOnceWithItsNumber(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] content =
        text(
            random
                .ints(12, 0, 4)
                .mapToObj(kind -> List.of("", "x", "<1>", "<2>").get(kind))
                .collect(Collectors.joining("|")));

    assertThat(read(content, random.longs(3, 2, content.length).sorted().toArray()))
        .isEqualTo(read(content));
  }
}
