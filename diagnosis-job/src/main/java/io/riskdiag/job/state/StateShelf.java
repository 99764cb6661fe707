package io.riskdiag.job.state;

import io.riskdiag.core.ledger.Shelf;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.jspecify.annotations.Nullable;

/** The current merchant's shelved ledgers, in two map states. */
public final class StateShelf implements Shelf {

  private final MapState<String, Entry> ledgers;
  private final MapState<Long, String> queue;

  public StateShelf(KeyedStateStore state) {
    ledgers = state.getMapState(ledgerState());
    queue =
        state.getMapState(
            new MapStateDescriptor<>(
                "ledger-queue", LongSerializer.INSTANCE, StringSerializer.INSTANCE));
  }

  public static MapStateDescriptor<String, Entry> ledgerState() {
    return new MapStateDescriptor<>(
        "ledgers", StringSerializer.INSTANCE, Formats.SHELVED.serializer());
  }

  @Override
  public @Nullable Entry byId(String ledgerId) {
    try {
      return ledgers.get(ledgerId);
    } catch (Exception e) {
      throw failure(e);
    }
  }

  @Override
  public @Nullable Entry byPlace(long place) {
    try {
      String ledgerId = queue.get(place);
      return ledgerId == null ? null : ledgers.get(ledgerId);
    } catch (Exception e) {
      throw failure(e);
    }
  }

  @Override
  public void put(String ledgerId, Entry entry) {
    try {
      ledgers.put(ledgerId, entry);
      queue.put(entry.place(), ledgerId);
    } catch (Exception e) {
      throw failure(e);
    }
  }

  @Override
  public void remove(String ledgerId, long place) {
    try {
      ledgers.remove(ledgerId);
      queue.remove(place);
    } catch (Exception e) {
      throw failure(e);
    }
  }

  private static IllegalStateException failure(Exception cause) {
    return new IllegalStateException("the state backend failed on a shelved ledger", cause);
  }
}
