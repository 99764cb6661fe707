package io.riskdiag.core;

import io.riskdiag.core.ledger.Shelf;
import io.riskdiag.model.Instruction;
import io.riskdiag.model.row.Row;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An outlet and a shelf that keep what they are given. */
public final class Recorder implements Outlet, Shelf {
  public final List<Row> rows = new ArrayList<>();
  public final Map<Count, Long> counts = new EnumMap<>(Count.class);
  public final Map<String, Entry> shelved = new HashMap<>();
  public final Map<Long, String> places = new HashMap<>();

  public <R extends Row> List<R> rows(Class<R> type) {
    return rows.stream().filter(type::isInstance).map(type::cast).toList();
  }

  public <R extends Row> R last(Class<R> type) {
    return rows(type).get(rows(type).size() - 1);
  }

  @Override
  public void row(Row row) {
    rows.add(row);
  }

  @Override
  public void count(Count what, long howMany) {
    counts.merge(what, howMany, Long::sum);
  }

  @Override
  public void ignored(Instruction.MigrationResult result, String why) {
    count(Count.RESULTS_IGNORED, 1);
  }

  @Override
  public Entry byId(String ledgerId) {
    return shelved.get(ledgerId);
  }

  @Override
  public Entry byPlace(long place) {
    return shelved.get(places.get(place));
  }

  @Override
  public void put(String ledgerId, Entry entry) {
    shelved.put(ledgerId, entry);
    places.put(entry.place(), ledgerId);
  }

  @Override
  public void remove(String ledgerId, long place) {
    shelved.remove(ledgerId);
    places.remove(place);
  }
}
