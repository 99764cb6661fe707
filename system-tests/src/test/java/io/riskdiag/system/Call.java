package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One command in this JVM, and what came of it. */
record Call(int exit, String out, String err) {
  static Call of(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Main.execute(
            new PrintWriter(out, true),
            new PrintWriter(err, true),
            words(args).toArray(String[]::new));
    return new Call(exit, out.toString(), err.toString());
  }

  /** A command line. Lists are spliced in, and maps become settings. */
  static List<String> words(Object... args) {
    List<String> words = new ArrayList<>();
    for (Object arg : args) {
      if (arg instanceof Map<?, ?> settings) {
        settings.forEach((key, value) -> words.add("-D" + key + "=" + value));
      } else if (arg instanceof List<?> list) {
        words.addAll(words(list.toArray()));
      } else {
        words.add(arg.toString());
      }
    }
    return words;
  }

  String succeeded() {
    assertThat(exit).as("%s%s", out, err).isZero();
    return out;
  }

  /** All that a command printed before it exited with 1. */
  String failed() {
    assertThat(exit).as("%s%s", out, err).isEqualTo(1);
    return out + err;
  }

  JsonNode json() throws IOException {
    return Schemas.JSON.readTree(succeeded());
  }
}
