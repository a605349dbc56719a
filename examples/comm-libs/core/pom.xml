<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rocmbitcode.examples</groupId>
    <artifactId>comm-libs</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>core</artifactId>
  <packaging>rocm-bitcode</packaging>

  <description>The table of peers, of which a program must have exactly one copy.</description>

  <properties>
    <rocm.exportHeaders>comm/core.h</rocm.exportHeaders>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.rocmbitcode</groupId>
        <artifactId>rocm-bitcode-maven-plugin</artifactId>
        <configuration>
          <publicDefines>
            <define>COMM_MAX_PEERS=8</define>
          </publicDefines>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
