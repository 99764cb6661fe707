package io.riskdiag.core.migration;

import io.riskdiag.core.Outlet;
import io.riskdiag.core.Slides;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.model.Instruction;
import io.riskdiag.model.Instruction.MigrationCommand;
import java.util.ArrayList;
import java.util.List;

/** Remembers a merchant's applied commands, so that none is applied twice or out of its order. */
final class CommandLog {
  private static final int REMEMBERED_IDS = 100;

  private final List<String> ids;
  private long newestMigrateMs;
  private long newestHoldOrReleaseMs;

  CommandLog() {
    this(new ArrayList<>(), Slides.NEVER, Slides.NEVER);
  }

  private CommandLog(List<String> ids, long newestMigrateMs, long newestHoldOrReleaseMs) {
    this.ids = ids;
    this.newestMigrateMs = newestMigrateMs;
    this.newestHoldOrReleaseMs = newestHoldOrReleaseMs;
  }

  /** Returns whether the command is to be applied, and then remembers it. */
  boolean admit(MigrationCommand command, Outlet outlet) {
    if (ids.contains(command.commandId())) {
      outlet.count(Outlet.Count.COMMANDS_REPEATED, 1);
      return false;
    }
    boolean migrate = command.action() == Instruction.Action.MIGRATE;
    // Commands that are on time come in order, so only a late one can be older.
    if (command.timestampMs() < (migrate ? newestMigrateMs : newestHoldOrReleaseMs)) {
      outlet.count(Outlet.Count.COMMANDS_OUTDATED, 1);
      return false;
    }
    if (migrate) {
      newestMigrateMs = command.timestampMs();
    } else {
      newestHoldOrReleaseMs = command.timestampMs();
    }
    if (ids.size() == REMEMBERED_IDS) {
      ids.remove(0);
    }
    ids.add(command.commandId());
    return true;
  }

  boolean isEmpty() {
    return ids.isEmpty();
  }

  void write(Encoder out) {
    out.all(ids, (id, to) -> to.text(id));
    out.time(newestMigrateMs);
    out.time(newestHoldOrReleaseMs);
  }

  static CommandLog read(Decoder in) {
    return new CommandLog(in.all(Decoder::text), in.time(), in.time());
  }
}
