package io.riskdiag.benchmarks;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** All runs of one workload through one interface. */
record Heat(Workload workload, Transport transport, List<Measurement> runs) {

  /**
   * The run with the median wall time (of an even number, the slower one), unless one was wrong.
   */
  Optional<Measurement> result(Contender contender) {
    List<Measurement> own =
        runs.stream()
            .filter(run -> run.contender() == contender)
            .sorted(Comparator.comparingDouble(Measurement::wallSeconds))
            .toList();
    return own.stream()
        .filter(run -> run.mismatch() != null)
        .findFirst()
        .or(() -> own.stream().skip(own.size() / 2).findFirst());
  }

  List<Measurement> results() {
    return runs.stream()
        .map(Measurement::contender)
        .distinct()
        .flatMap(each -> result(each).stream())
        .toList();
  }

  /** How many times as fast as the peer riskdiag should be. */
  Optional<Integer> target(Contender peer) {
    if (peer != Contender.SQL && peer != Contender.TEXTBOOK) {
      return Optional.empty();
    }
    return switch (workload) {
      case DENSE -> Optional.of(peer == Contender.SQL ? 2 : 25);
      case SKEWED -> Optional.of(peer == Contender.SQL ? 3 : 15);
      case SPARSE -> Optional.of(peer == Contender.SQL ? 3 : 2);
      default -> Optional.empty();
    };
  }

  /** How many times as fast as the peer riskdiag was, if both ran and wrote the right rows. */
  Optional<Double> speedUp(Measurement peer) {
    return result(Contender.RISKDIAG)
        .filter(ours -> !ours.equals(peer) && ours.mismatch() == null && peer.mismatch() == null)
        .map(ours -> ours.eventsPerSecond() / peer.eventsPerSecond());
  }
}
