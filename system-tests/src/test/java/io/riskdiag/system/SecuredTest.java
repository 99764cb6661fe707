package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.riskdiag.job.JobTopics;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.model.row.RowKind;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;

/** SASL/SCRAM over TLS, for a user with the least permissions that the manual names. */
class SecuredTest extends OnRig {
  private static final String PASSWORD = "hush-hush";
  private static final String LOGIN =
      "org.apache.kafka.common.security.scram.ScramLoginModule required username=\"job\" password=";

  private void secureBroker() throws Exception {
    Path keys = folder.resolve("keys.p12");
    new Launched(
            Map.of(),
            folder,
            Call.words(
                Path.of(System.getProperty("java.home"), "bin", "keytool"),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-keystore",
                keys,
                "-storepass",
                PASSWORD,
                "-dname",
                "CN=broker",
                "-ext",
                "san=ip:127.0.0.1"))
        .succeed();
    String address = "127.0.0.1:" + Ports.next();
    JobTopics.createMissing(JobConfig.of(rig.settings).settings(), 1);
    rig.topics
        .admin
        .alterUserScramCredentials(
            List.of(
                new UserScramCredentialUpsertion(
                    "job", new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096), PASSWORD)))
        .all()
        .get();
    rig.restartBroker(
        broker -> {
          Stream.of("listeners", "advertised.listeners")
              .forEach(
                  key ->
                      broker.merge(key, ",SASL_SSL://" + address, (old, more) -> old + "" + more));
          broker.putAll(
              Map.of(
                  "listener.security.protocol.map",
                  "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL",
                  "sasl.enabled.mechanisms",
                  "SCRAM-SHA-512",
                  "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config",
                  "org.apache.kafka.common.security.scram.ScramLoginModule required;",
                  "ssl.keystore.location",
                  keys.toString(),
                  "ssl.keystore.password",
                  PASSWORD,
                  "authorizer.class.name",
                  "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                  "super.users",
                  "User:ANONYMOUS"));
        });
    List<AclBinding> acls =
        new ArrayList<>(
            List.of(
                allow(ResourceType.GROUP, "riskdiag", AclOperation.READ),
                allow(ResourceType.TRANSACTIONAL_ID, "riskdiag:", AclOperation.WRITE),
                allow(ResourceType.TOPIC, Topics.INPUT, AclOperation.READ),
                allow(ResourceType.TOPIC, "merchant_risk_rules", AclOperation.READ)));
    for (RowKind kind : RowKind.values()) {
      acls.addAll(
          List.of(
              allow(ResourceType.TOPIC, Topics.name(kind), AclOperation.READ),
              allow(ResourceType.TOPIC, Topics.name(kind), AclOperation.WRITE)));
    }
    rig.topics.admin.createAcls(acls).all().get();
    rig.settings.putAll(
        Map.of(
            "kafka.bootstrap-servers",
            address,
            "kafka.properties.security.protocol",
            "SASL_SSL",
            "kafka.properties.sasl.mechanism",
            "SCRAM-SHA-512",
            "kafka.properties.sasl.jaas.config",
            LOGIN + '"' + PASSWORD + "\";",
            "kafka.properties.ssl.truststore.location",
            keys.toString(),
            "kafka.properties.ssl.truststore.password",
            PASSWORD));
  }

  private static AclBinding allow(ResourceType type, String prefix, AclOperation operation) {
    return new AclBinding(
        new ResourcePattern(type, prefix, PatternType.PREFIXED),
        new AccessControlEntry("User:job", "*", operation, AclPermissionType.ALLOW));
  }

  @Test
  void theJobAndTheCommandsLogInAndShowNoPassword() throws Exception {
    secureBroker();
    rig.send(
        Events.criticalScore("M", Events.START), Events.transaction("M", Events.START + 45_000, 0));
    StringBuilder shown = new StringBuilder();
    String savepoint;
    try (Launched job =
        new Launched(
            Map.of("RISKDIAG_LOG", "debug"),
            folder,
            Call.words(Launched.LAUNCHER, "run", rig.settings))) {
      assertThat(texts(rig.awaitRows(RowKind.DECISIONS, 1), "status")).containsExactly("PENDING");
      String rest = job.awaitText("REST API is at (\\S+)\\n");
      String id = job.awaitText("Running as job (\\w+)");
      for (String page :
          List.of(
              "/jobmanager/config",
              "/jobmanager/environment",
              "/jobs/" + id,
              "/jobs/" + id + "/config",
              "/jobs/" + id + "/jobmanager/config",
              "/jobs/" + id + "/plan",
              "/jobs/" + id + "/exceptions")) {
        shown.append(Rig.fetch(rest + page));
      }
      savepoint = rig.call("savepoint", "stop").succeeded().strip();
      job.succeed();
      shown.append(job.err());
    }
    shown
        .append(rig.call("doctor", "-Dexecution.checkpointing.timeout=1min").out())
        .append(rig.call("restore", "--dry-run").succeeded())
        .append(rig.call("check-input").succeeded())
        .append(rig.call("dead-letters").succeeded())
        .append(rig.call("savepoint", "inspect", savepoint).succeeded())
        .append(
            Files.readString(
                Path.of(URI.create(savepoint)).resolve("_metadata"), StandardCharsets.ISO_8859_1));
    assertThat(shown.toString())
        .contains("ok    clock skew", "ok    open transactions", "ok    output topics");

    rig.settings.put("kafka.properties.sasl.jaas.config", LOGIN + "\"not-" + PASSWORD + "\";");
    assertThat(rig.call("run").failed())
        .contains("cannot log in to Kafka")
        .doesNotContain(PASSWORD);
    rig.settings.put("kafka.properties.sasl.jaas.config", LOGIN + "two " + PASSWORD + ";");
    assertThat(rig.call("run").failed())
        .contains("sasl.jaas.config is missing or not valid")
        .doesNotContain(PASSWORD);
    assertThat(shown.toString().lines().filter(line -> line.contains(PASSWORD))).isEmpty();
  }
}
