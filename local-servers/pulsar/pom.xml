<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.riskdiag</groupId>
    <artifactId>riskdiag-local-servers</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>riskdiag-local-pulsar</artifactId>

  <properties>
    <pulsar.version>3.0.7</pulsar.version>
  </properties>

  <!-- Pulsar's own build adds these two repositories. Nothing here needs them. -->
  <repositories>
    <repository>
      <id>confluent</id>
      <url>file:///unused</url>
      <releases><enabled>false</enabled></releases>
      <snapshots><enabled>false</enabled></snapshots>
    </repository>
    <repository>
      <id>maven.restlet.org</id>
      <url>file:///unused</url>
      <releases><enabled>false</enabled></releases>
      <snapshots><enabled>false</enabled></snapshots>
    </repository>
  </repositories>

  <dependencyManagement>
    <dependencies>
      <!-- The broker works only with the versions of Netty and Jetty that it was built with. -->
      <dependency>
        <groupId>org.apache.pulsar</groupId>
        <artifactId>pulsar</artifactId>
        <version>${pulsar.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.pulsar</groupId>
      <artifactId>pulsar-broker</artifactId>
      <version>${pulsar.version}</version>
      <!-- Metadata is in RocksDB here, and Maven needs minutes for the version ranges of these. -->
      <exclusions>
        <exclusion>
          <groupId>io.etcd</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>io.grpc</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.pulsar</groupId>
          <artifactId>jetcd-core-shaded</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
