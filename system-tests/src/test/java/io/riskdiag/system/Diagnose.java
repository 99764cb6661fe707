package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.model.row.RowKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** One call of {@code diagnose} in this JVM, and what came of it. */
record Diagnose(int exit, String out, String err, Path folder) {

  static Diagnose run(Path folder, Object... more) {
    Call call = Call.of("diagnose", "--out", folder, Arrays.asList(more));
    return new Diagnose(call.exit(), call.out(), call.err(), folder);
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
