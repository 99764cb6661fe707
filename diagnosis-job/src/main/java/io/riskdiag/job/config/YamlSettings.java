package io.riskdiag.job.config;

import io.riskdiag.core.settings.SettingException;
import io.riskdiag.job.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a YAML file as dotted keys and their texts, untouched by YAML's guessing of types. */
final class YamlSettings {
  private static final int MAX_KEY_LENGTH = 500;

  private final Path file;
  private final Map<String, String> values = new LinkedHashMap<>();

  private YamlSettings(Path file) {
    this.file = file;
  }

  static Map<String, String> read(Path file) {
    YamlSettings settings = new YamlSettings(file);
    try (InputStream in = Files.newInputStream(file)) {
      Node root = new Yaml().compose(new UnicodeReader(in));
      if (root instanceof MappingNode mapping) {
        settings.addAll("", mapping);
      } else if (root != null
          && !(root instanceof ScalarNode scalar && scalar.getValue().isEmpty())) {
        throw settings.fault(root, "expected lines of \"key: value\"");
      }
    } catch (MarkedYAMLException e) {
      // Its full message quotes the line, which may hold a secret.
      throw new SettingException(
          file + ":" + (e.getProblemMark().getLine() + 1) + ": not valid YAML: " + e.getProblem());
    } catch (NoSuchFileException e) {
      throw new SettingException("cannot read " + file + ": no such file");
    } catch (IOException | YAMLException e) {
      throw new SettingException("cannot read " + file + ": " + Failure.rootMessage(e));
    }
    return settings.values;
  }

  private void addAll(String prefix, MappingNode mapping) {
    for (NodeTuple entry : mapping.getValue()) {
      String key = prefix + text(entry.getKeyNode());
      if (key.length() > MAX_KEY_LENGTH) {
        throw fault(entry.getKeyNode(), "the key is too long, or refers to itself");
      }
      if (entry.getValueNode() instanceof MappingNode nested) {
        addAll(key + ".", nested);
      } else if (values.put(key, value(entry.getValueNode())) != null) {
        throw fault(entry.getKeyNode(), key + " is set twice");
      }
    }
  }

  private String value(Node node) {
    return node instanceof SequenceNode list
        ? list.getValue().stream().map(this::text).collect(Collectors.joining(","))
        : text(node);
  }

  private String text(Node node) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw fault(node, "expected a plain value");
  }

  private SettingException fault(Node node, String problem) {
    return new SettingException(file + ":" + (node.getStartMark().getLine() + 1) + ": " + problem);
  }
}
