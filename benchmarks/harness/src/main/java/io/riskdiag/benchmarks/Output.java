package io.riskdiag.benchmarks;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.riskdiag.benchmarks.Digest.Fact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One checked output of a contender.
 *
 * @param name the file's or folder's name, and the topic's suffix
 * @param rowFact the fact that each row states once
 * @param facts all the facts that its rows state
 */
record Output(String name, Class<? extends Row> rowType, Fact rowFact, Set<Fact> facts) {
  static final Output DIAGNOSES =
      new Output(
          "diagnoses", Row.Diagnosis.class, Fact.MERCHANT_TOTALS, Set.of(Fact.MERCHANT_TOTALS));
  static final Output BATCHES =
      new Output("batches", Row.BatchReport.class, Fact.BATCH_REPORT, Set.of(Fact.BATCH_REPORT));
  static final Output SQL =
      new Output(
          "rows", Row.Sql.class, Fact.BATCH_TOTALS, Set.of(Fact.BATCH_TOTALS, Fact.BATCH_RANGE));
  static final Output TEXTBOOK =
      new Output(
          "rows",
          Row.Textbook.class,
          Fact.MERCHANT_TOTALS,
          Set.of(Fact.MERCHANT_TOTALS, Fact.BATCH_RANGE));

  static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  long expectedRows(Reference reference) {
    return reference.digest().countUntil(rowFact, Long.MAX_VALUE);
  }

  /** Reads the committed files under the folder; a peer's uncommitted ones start with a dot. */
  Digest readFiles(Path folder) throws IOException {
    var digest = new Digest();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        if (folder.relativize(file).toString().startsWith(name)
            && !file.getFileName().toString().startsWith(".")) {
          try (MappingIterator<Row> rows = JSON.readerFor(rowType).readValues(file.toFile())) {
            rows.forEachRemaining(row -> row.addTo(digest));
          }
        }
      }
    }
    return digest;
  }

  Optional<String> mismatch(Digest found, Reference reference) {
    return found.differenceFrom(reference.digest(), facts);
  }
}
