package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.cli.Main;
import io.riskdiag.model.row.RowKind;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** One call of {@code diagnose} in this JVM, and what came of it. */
record Diagnose(int exit, String out, String err, Path folder) {

  static Diagnose run(Path folder, Object... more) {
    List<String> args = new ArrayList<>(List.of("diagnose", "--out", folder.toString()));
    for (Object arg : more) {
      if (arg instanceof Map<?, ?> settings) {
        settings.forEach((key, value) -> args.add("-D" + key + "=" + value));
      } else {
        args.add(arg.toString());
      }
    }
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Main.execute(
            new PrintWriter(out, true), new PrintWriter(err, true), args.toArray(String[]::new));
    return new Diagnose(exit, out.toString(), err.toString(), folder);
  }

  static Path write(Path file, Collection<?> lines) throws IOException {
    return Files.write(file, lines.stream().map(Object::toString).toList());
  }

  /** The rows of one output, each checked against its schema. */
  List<JsonNode> rows(RowKind kind) {
    assertThat(exit).as(err).isZero();
    return Schemas.rowsIn(folder, kind);
  }
}
