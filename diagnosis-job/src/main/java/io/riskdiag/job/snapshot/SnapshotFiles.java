package io.riskdiag.job.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.core.fs.CloseableRegistry;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.state.DefaultOperatorStateBackend;
import org.apache.flink.runtime.state.DefaultOperatorStateBackendBuilder;
import org.apache.flink.runtime.state.IncrementalKeyedStateHandle;
import org.apache.flink.runtime.state.IncrementalRemoteKeyedStateHandle;
import org.apache.flink.runtime.state.KeyGroupsStateHandle;
import org.apache.flink.runtime.state.KeyedStateHandle;
import org.apache.flink.runtime.state.OperatorStateHandle;
import org.apache.flink.runtime.state.StreamStateHandle;
import org.apache.flink.runtime.state.filesystem.FileStateHandle;
import org.apache.flink.shaded.guava31.com.google.common.hash.Hashing;

/**
 * A snapshot as Flink stores it. Operator state is small, and is read here without starting a job,
 * so that a listing or a refusal is quick. Nothing is ever written.
 */
final class SnapshotFiles {
  static final String METADATA = "_metadata";

  private final CheckpointMetadata metadata;

  SnapshotFiles(Path folder) throws IOException {
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(folder.getFileSystem().open(new Path(folder, METADATA))))) {
      metadata =
          Checkpoints.loadCheckpointMetadata(
              in, SnapshotFiles.class.getClassLoader(), folder.toString());
    }
  }

  boolean hasOperator(String uid) {
    return !subtasks(uid).isEmpty();
  }

  long bytes() {
    return metadata.getOperatorStates().stream().mapToLong(OperatorState::getStateSize).sum();
  }

  /** What the subtasks of an operator hold in one list state. */
  <T> List<T> list(String uid, ListStateDescriptor<T> state, boolean union) throws Exception {
    List<T> values = new ArrayList<>();
    for (OperatorSubtaskState subtask : subtasks(uid)) {
      try (CloseableRegistry streams = new CloseableRegistry();
          DefaultOperatorStateBackend backend =
              new DefaultOperatorStateBackendBuilder(
                      SnapshotFiles.class.getClassLoader(),
                      new ExecutionConfig(),
                      false,
                      subtask.getManagedOperatorState(),
                      streams)
                  .build()) {
        (union ? backend.getUnionListState(state) : backend.getListState(state))
            .get()
            .forEach(values::add);
      }
    }
    return values;
  }

  private List<OperatorSubtaskState> subtasks(String uid) {
    OperatorID id = new OperatorID(Hashing.murmur3_128(0).hashString(uid, UTF_8).asBytes());
    return metadata.getOperatorStates().stream()
        .filter(operator -> operator.getOperatorID().equals(id))
        .flatMap(operator -> operator.getStates().stream())
        .toList();
  }

  /** Says what is wrong with the first file that is missing or shorter than when it was written. */
  Optional<String> damage() throws IOException {
    for (StreamStateHandle handle :
        metadata.getOperatorStates().stream()
            .flatMap(operator -> operator.getStates().stream())
            .flatMap(SnapshotFiles::handles)
            .toList()) {
      if (handle instanceof FileStateHandle file) {
        Path path = file.getFilePath();
        try {
          long bytes = path.getFileSystem().getFileStatus(path).getLen();
          if (bytes < file.getStateSize()) {
            return Optional.of(
                path + " is cut short: it has " + bytes + " of " + file.getStateSize() + " bytes");
          }
        } catch (FileNotFoundException e) {
          return Optional.of(path + " is missing");
        }
      }
    }
    return Optional.empty();
  }

  private static Stream<StreamStateHandle> handles(OperatorSubtaskState subtask) {
    return Stream.concat(
        subtask.getManagedOperatorState().stream().map(OperatorStateHandle::getDelegateStateHandle),
        Stream.concat(subtask.getManagedKeyedState().stream(), subtask.getRawKeyedState().stream())
            .flatMap(SnapshotFiles::handles));
  }

  private static Stream<StreamStateHandle> handles(KeyedStateHandle keyed) {
    if (keyed instanceof IncrementalRemoteKeyedStateHandle rocks) {
      return Stream.concat(
          Stream.of(rocks.getMetaDataStateHandle()),
          Stream.concat(rocks.getSharedState().stream(), rocks.getPrivateState().stream())
              .map(IncrementalKeyedStateHandle.HandleAndLocalPath::getHandle));
    }
    return keyed instanceof KeyGroupsStateHandle groups
        ? Stream.of(groups.getDelegateStateHandle())
        : Stream.of();
  }
}
