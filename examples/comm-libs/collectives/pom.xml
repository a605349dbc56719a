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

  <artifactId>collectives</artifactId>
  <packaging>rocm-bitcode</packaging>

  <description>Operations in which all peers take part.</description>

  <properties>
    <rocm.exportHeaders>comm/collectives.h</rocm.exportHeaders>
  </properties>

  <dependencies>
    <dependency>
      <groupId>${project.groupId}</groupId>
      <artifactId>core</artifactId>
      <version>${project.version}</version>
      <type>rocm-bitcode</type>
    </dependency>
  </dependencies>
</project>
