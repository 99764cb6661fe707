<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.riskdiag</groupId>
    <artifactId>riskdiag</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>riskdiag-local-servers</artifactId>
  <packaging>pom</packaging>
  <description>Real servers on loopback, each for a JVM and a class path of its own.</description>

  <modules>
    <module>hdfs</module>
  </modules>

  <profiles>
    <!-- A large download, which only the extended tests and the benchmark need. -->
    <profile>
      <id>pulsar</id>
      <modules>
        <module>pulsar</module>
      </modules>
    </profile>
  </profiles>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>compile</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
