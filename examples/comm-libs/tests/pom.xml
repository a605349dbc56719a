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

  <artifactId>tests</artifactId>
  <packaging>rocm-bitcode</packaging>

  <description>Links the enabled libraries into one, with no source of its own, and tests kernels against that.</description>

  <dependencies>
    <dependency>
      <groupId>${project.groupId}</groupId>
      <artifactId>core</artifactId>
      <version>${project.version}</version>
      <type>rocm-bitcode</type>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>collectives</id>
      <activation>
        <property>
          <name>ENABLE_COLLECTIVES</name>
          <value>!OFF</value>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>${project.groupId}</groupId>
          <artifactId>collectives</artifactId>
          <version>${project.version}</version>
          <type>rocm-bitcode</type>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>shmem</id>
      <activation>
        <property>
          <name>ENABLE_SHMEM</name>
          <value>!OFF</value>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>${project.groupId}</groupId>
          <artifactId>shmem</artifactId>
          <version>${project.version}</version>
          <type>rocm-bitcode</type>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
