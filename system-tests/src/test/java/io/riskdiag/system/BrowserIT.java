package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.riskdiag.core.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/**
 * Needs {@code chromium} and {@code chromedriver} on the PATH. Leaves screenshots in {@code
 * target/screenshots}.
 */
class BrowserIT {
  @TempDir Path folder;
  private ChromeDriver browser;

  private static File onPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(dir -> new File(dir, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError(program + " is not on the PATH"));
  }

  @BeforeEach
  void startBrowser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
                "--window-size=1280,1250");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
  }

  @AfterEach
  void stopBrowser() {
    browser.quit();
  }

  private void awaitText(String selector, String text) {
    await()
        .pollInSameThread()
        .atMost(Launched.PATIENCE)
        .ignoreExceptions()
        .untilAsserted(
            () ->
                assertThat(browser.findElement(By.cssSelector(selector)).getText()).contains(text));
  }

  /** The page redraws itself, so an element can be gone by the time of the click. */
  private void click(String link) {
    await()
        .pollInSameThread()
        .atMost(Launched.PATIENCE)
        .ignoreExceptions()
        .untilAsserted(() -> browser.findElement(By.linkText(link)).click());
  }

  private void shoot(String name, String awaited) throws IOException {
    awaitText("main", awaited);
    Files.write(
        Files.createDirectories(Path.of("target/screenshots")).resolve(name + ".png"),
        browser.getScreenshotAs(OutputType.BYTES));
  }

  @Test
  void theDemoShowsAMigrationAndItsEndIsNotTakenForHealth() throws Exception {
    long beganMs = System.currentTimeMillis();
    try (Launched demo = new Launched(folder, "demo", "--port", 0)) {
      String url = demo.awaitText("console is at (\\S+)/\\n");
      browser.get(url + "/#/migrations");
      awaitText("main", "MIGRATED");
      Files.writeString(
          Path.of("target/demo-seconds.txt"), (System.currentTimeMillis() - beganMs) / 1000 + "\n");
      assertThat(Rig.fetch(url + "/api/decisions?status=MIGRATED"))
          .contains("\"status\":\"MIGRATED\"");
      awaitText("#freshness", "Live.");
      shoot("migrations", "Completed moves");
      click("Fleet");
      shoot("fleet", "GAP");
      click(
          browser
              .findElement(
                  By.xpath("//tr[.//span[text()='GAP' and contains(@class,'CRITICAL')]]//a"))
              .getText());
      shoot("merchant", "more are missing");
      assertThat(browser.findElements(By.cssSelector(".map.partial"))).isNotEmpty();
      assertThat(
              browser.executeScript(
                  "return performance.getEntriesByType('resource').every(entry => entry.name.startsWith(location.origin))"))
          .isEqualTo(true);
    }
    awaitText("#freshness", "Not current");
    shoot("stale", "Batches");
  }

  @Test
  void fromTheFleetToAMissingRangeAndHostileIdsStayText() throws Exception {
    try (Launched console =
        new Launched(folder, "console", "--port", 0, "--from", ConsoleTest.result(folder))) {
      browser.get(ConsoleTest.awaitLoaded(console));
      shoot("hostile-fleet", "bakery");
      browser.findElement(By.cssSelector("input[type=search]")).sendKeys("bak");
      awaitText("main", "the worst first (1)");
      click("bakery");
      awaitText(".ranges", "10-14");
      WebElement gap = browser.findElement(By.cssSelector(".map .gap"));
      assertThat(gap.getDomAttribute("title")).isEqualTo("missing 10-14");
      assertThat(gap.getSize().getWidth()).isGreaterThan(10);

      for (String id : ConsoleTest.HOSTILE) {
        click("Fleet");
        click(Words.printable(id));
        awaitText("h1", Words.printable(id));
        awaitText("main", "moves the merchant to HIGH: " + Words.printable(id));
        assertThat(browser.findElements(By.cssSelector("img"))).isEmpty();
      }
      click("Migrations");
      shoot("hostile-migrations", ConsoleTest.HOSTILE.get(0));
      click("Dead letters");
      shoot("dead-letters", "MALFORMED_JSON");
      assertThat(browser.findElements(By.cssSelector("img"))).isEmpty();
      assertThat(browser.getTitle()).isEqualTo("riskdiag");
    }
  }

  @Test
  void beforeTheJobHasRunEveryPageSaysSo() throws Exception {
    try (Rig rig = new Rig(folder);
        Launched console = new Launched(folder, "console", "--port", 0, rig.settings)) {
      String url = ConsoleTest.awaitLoaded(console);
      browser.get(url);
      shoot("empty-fleet", "No merchant yet.");
      awaitText("#freshness", "There is no diagnosis yet");
      click("Migrations");
      shoot("empty-migrations", "Pending now");
      click("Dead letters");
      shoot("empty-dead-letters", "No message was rejected.");
      browser.get(url + "/#/merchant/M");
      shoot("empty-merchant", "Unknown merchant");

      rig.start();
      rig.send(
          Events.transaction("M", Events.START, 0),
          Events.transaction("M", Events.START + Events.MINUTE, 1));
      awaitText("main", "HEALTHY");
      awaitText("#freshness.STALE", "The job is stopped or catching up");
    }
  }
}
