package io.riskdiag.console.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.riskdiag.job.Failure;
import io.riskdiag.model.json.RowReader;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.RowKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The result files of {@code diagnose}. */
public record FolderRows(Path folder) implements RowStore {
  public FolderRows {
    if (!Files.isRegularFile(folder.resolve(RowKind.DIAGNOSES.fileName()))) {
      throw new Failure(
          folder + " holds no result of diagnose: it has no " + RowKind.DIAGNOSES.fileName());
    }
  }

  @Override
  public void each(RowKind kind, @Nullable String merchantId, Consumer<Row> out) {
    // An id with nothing to escape stands in its rows as it is, and other lines need no parsing.
    String mark = merchantId != null && merchantId.matches("[\\w .:-]+") ? merchantId : "";
    Path file = folder.resolve(kind.fileName());
    try (Stream<String> lines = Files.lines(file)) {
      lines
          .filter(line -> line.contains(mark))
          .map(line -> RowReader.read(kind.type(), line.getBytes(UTF_8)))
          .filter(row -> merchantId == null || merchantId.equals(row.key()))
          .forEach(out);
    } catch (IOException | UncheckedIOException e) {
      throw new Failure("cannot read " + file, e);
    }
  }

  @Override
  public boolean recentReports(String merchantId, Consumer<BatchReport> out) {
    each(RowKind.BATCHES, merchantId, row -> out.accept((BatchReport) row));
    return true;
  }

  @Override
  public Collection<Diagnosis> diagnoses(String merchantId, Set<Instant> windowEnds) {
    Deque<Diagnosis> found = new ArrayDeque<>();
    each(
        RowKind.DIAGNOSES,
        merchantId,
        row -> {
          if (!found.isEmpty() && !windowEnds.contains(found.getLast().windowEnd())) {
            found.removeLast();
          }
          found.add((Diagnosis) row);
        });
    return found;
  }

  @Override
  public Optional<FleetRow> newestFleetRow() {
    AtomicReference<FleetRow> newest = new AtomicReference<>();
    each(RowKind.FLEET, null, row -> newest.set((FleetRow) row));
    return Optional.ofNullable(newest.get());
  }

  @Override
  public void present(Consumer<Row> out) {
    for (RowKind kind :
        List.of(
            RowKind.FLEET,
            RowKind.STANDINGS,
            RowKind.DECISIONS,
            RowKind.DEAD_LETTERS,
            RowKind.BATCHES,
            RowKind.DIAGNOSES)) {
      each(kind, null, out);
    }
  }
}
