package io.riskdiag.core.rules;

import io.riskdiag.core.diagnosis.DiagnosisRules;
import io.riskdiag.core.fleet.FleetRules;
import io.riskdiag.core.migration.MigrationRules;
import io.riskdiag.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/** All that the stages follow at one slide end, for one merchant or for the fleet. */
public record Rules(DiagnosisRules diagnosis, FleetRules fleet, MigrationRules migration) {
  static Rules from(Settings settings, @Nullable String version) {
    return new Rules(
        DiagnosisRules.from(settings, version),
        FleetRules.from(settings),
        MigrationRules.from(settings, version));
  }
}
