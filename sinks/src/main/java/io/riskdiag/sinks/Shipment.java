package io.riskdiag.sinks;

import java.io.IOException;
import java.util.Set;
import org.apache.flink.core.io.SimpleVersionedSerialization;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * One transaction that waits for its commit, and what it takes to find its rows again.
 *
 * @param tag is in a header of each of its rows
 * @param startedAtMs the wall clock before its first row
 * @param restored whether it comes from a snapshot, and so before any new row
 * @param <C> the connector's handle of the transaction
 */
record Shipment<C>(
    C transaction, long tag, long startedAtMs, Set<String> topics, boolean restored) {

  static <C> SimpleVersionedSerializer<Shipment<C>> serializer(
      SimpleVersionedSerializer<C> transactions) {
    return new SimpleVersionedSerializer<>() {
      @Override
      public int getVersion() {
        return 1;
      }

      @Override
      public byte[] serialize(Shipment<C> shipment) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(256);
        SimpleVersionedSerialization.writeVersionAndSerialize(
            transactions, shipment.transaction, out);
        out.writeLong(shipment.tag);
        out.writeLong(shipment.startedAtMs);
        out.writeUTF(String.join(",", shipment.topics));
        return out.getCopyOfBuffer();
      }

      @Override
      public Shipment<C> deserialize(int version, byte[] bytes) throws IOException {
        if (version != getVersion()) {
          throw new IOException(
              "the snapshot holds a transaction in the unknown format " + version);
        }
        DataInputDeserializer in = new DataInputDeserializer(bytes);
        return new Shipment<>(
            SimpleVersionedSerialization.readVersionAndDeSerialize(transactions, in),
            in.readLong(),
            in.readLong(),
            Set.of(in.readUTF().split(",", -1)),
            true);
      }
    };
  }
}
