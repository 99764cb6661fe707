package io.riskdiag.model.parse;

import io.riskdiag.model.Event;
import io.riskdiag.model.row.DeadLetter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins what the rows of one message came to. However many are faulty, it gets one dead letter. */
final class RowsParsed {
  private final List<Event> events = new ArrayList<>();
  private final List<Integer> rejected = new ArrayList<>();
  private DeadLetter.@Nullable Fault told;
  private int rows;
  private int faults;

  void add(Parsed row) {
    if (row.event() != null) {
      events.add(row.event());
    }
    DeadLetter.Fault fault = row.fault();
    if (fault != null) {
      // A rejection matters more than an optional field.
      if (faults++ == 0 || (row.event() == null && rejected.isEmpty())) {
        told = new DeadLetter.Fault(fault.reason(), "row " + rows + ": " + fault.message());
      }
      if (row.event() == null) {
        rejected.add(rows);
      }
    }
    rows++;
  }

  Parsed together() {
    DeadLetter.Fault fault =
        told == null || faults == 1
            ? told
            : new DeadLetter.Fault(
                told.reason(),
                told.message()
                    + "; "
                    + (faults - 1)
                    + " more of its "
                    + rows
                    + " rows had a fault");
    return events.isEmpty()
        ? new Parsed(null, fault)
        : new Parsed(events.get(0), fault, events.subList(1, events.size()), rejected);
  }
}
