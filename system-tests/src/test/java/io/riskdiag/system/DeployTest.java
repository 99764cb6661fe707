package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import io.riskdiag.job.config.FlinkDefaults;
import io.riskdiag.job.config.JobConfig;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** What can be checked of the deployment files without their platforms. */
class DeployTest {
  private static final Path DEPLOY = Launched.PROJECT.resolve("deploy");

  private static List<JsonNode> documents(InputStream yaml) throws IOException {
    try (yaml) {
      List<JsonNode> documents = new ArrayList<>();
      new Yaml()
          .loadAll(yaml)
          .forEach(document -> documents.add(Schemas.JSON.valueToTree(document)));
      return documents;
    }
  }

  private static List<JsonNode> documents(String name) throws IOException {
    return documents(Files.newInputStream(DEPLOY.resolve(name)));
  }

  private static JsonNode flat(String yaml) {
    return Schemas.JSON.valueToTree(new Yaml().load(yaml));
  }

  @Test
  void theFlinkDeploymentFitsTheOperatorsDefinition() throws IOException {
    JsonNode schema =
        documents(
                getClass()
                    .getResourceAsStream(
                        "/META-INF/fabric8/flinkdeployments.flink.apache.org-v1.yml"))
            .get(0)
            .at("/spec/versions/0/schema/openAPIV3Schema/properties/spec");
    Schemas.forbidOtherFields(schema);
    ObjectNode spec = (ObjectNode) documents("kubernetes.yaml").get(1).get("spec");
    var definition = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V4).getSchema(schema);

    assertThat(definition.validate(spec)).isEmpty();
    assertThat(definition.validate(spec.put("imag", "x"))).isNotEmpty();
  }

  @Test
  void everySettingIsKnownAndValid() throws IOException {
    List<JsonNode> kubernetes = documents("kubernetes.yaml");
    JsonNode compose = documents("compose.yaml").get(0);
    for (JsonNode file :
        List.of(
            documents("config.yaml").get(0),
            documents("riskdiag.yaml").get(0),
            flat(kubernetes.get(0).at("/data/riskdiag.yaml").asText()),
            kubernetes.get(1).at("/spec/flinkConfiguration"),
            flat(compose.at("/configs/settings/content").asText()),
            flat(compose.at("/x-flink/environment/FLINK_PROPERTIES").asText()))) {
      Map<String, String> settings = new HashMap<>();
      file.properties()
          .forEach(setting -> settings.put(setting.getKey(), setting.getValue().asText()));
      assertThat(settings).isNotEmpty();
      assertThat(
              FlinkDefaults.forStream(JobConfig.of(settings), new Configuration())
                  .get(PipelineOptions.MAX_PARALLELISM))
          .isEqualTo(FlinkDefaults.MAX_PARALLELISM);
    }
  }
}
