<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.riskdiag</groupId>
    <artifactId>riskdiag</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>riskdiag-diagnosis-core</artifactId>
  <description>Settings, ledgers, findings, the fleet and migration. No Flink, no clock, no I/O.</description>

  <dependencies>
    <dependency>
      <groupId>io.riskdiag</groupId>
      <artifactId>riskdiag-event-model</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
      <version>1.14.0</version>
    </dependency>
  </dependencies>
</project>
