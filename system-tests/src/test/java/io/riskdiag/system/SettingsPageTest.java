package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.riskdiag.core.settings.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SettingsPageTest {

  @Test
  void theReferencePageListsExactlyTheDeclaredSettings() throws IOException {
    String table =
        Keys.all().stream()
            .map(
                setting ->
                    "| `"
                        + setting.key()
                        + "` | "
                        + (setting.defaultText().isEmpty()
                            ? "none"
                            : "`" + setting.defaultText() + "`")
                        + " | "
                        + setting.description()
                        + " |\n")
            .collect(
                Collectors.joining("", "| setting | default | meaning |\n|---|---|---|\n", "\n"));
    Files.writeString(Path.of("target/settings-table.md"), table);

    assertThat(Files.readString(Path.of("../docs/settings.md")).contains(table))
        .as("docs/settings.md must hold system-tests/target/settings-table.md")
        .isTrue();
  }
}
