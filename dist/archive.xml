<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>release</id>
  <formats>
    <!-- Nearly all of it is jars, which are compressed already. -->
    <format>tar</format>
  </formats>
  <files>
    <file>
      <source>../riskdiag</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../diagnosis-job/target/riskdiag-cluster.jar</source>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>deploy/**</include>
        <include>docs/**</include>
        <include>examples/**</include>
        <include>event-model/src/main/resources/schemas/**</include>
      </includes>
      <excludes>
        <exclude>**/target/**</exclude>
        <!-- It builds its HDFS from the checkout. -->
        <exclude>deploy/local-cluster</exclude>
      </excludes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
    </dependencySet>
  </dependencySets>
</assembly>
