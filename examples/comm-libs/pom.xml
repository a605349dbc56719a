<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.rocmbitcode.examples</groupId>
  <artifactId>comm-libs</artifactId>
  <version>1.0.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <description>A super-build of communication libraries. -DENABLE_COLLECTIVES=OFF and -DENABLE_SHMEM=OFF each leave one out.</description>

  <properties>
    <rocm.gpuTargets>gfx90a, gfx1030</rocm.gpuTargets>
    <rocm.ifHazardFound>fail</rocm.ifHazardFound>
  </properties>

  <modules>
    <module>core</module>
    <module>tests</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.rocmbitcode</groupId>
        <artifactId>rocm-bitcode-maven-plugin</artifactId>
        <version>0.1.0-SNAPSHOT</version>
        <extensions>true</extensions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>collectives</id>
      <activation>
        <property>
          <name>ENABLE_COLLECTIVES</name>
          <value>!OFF</value>
        </property>
      </activation>
      <modules>
        <module>collectives</module>
      </modules>
    </profile>
    <profile>
      <id>shmem</id>
      <activation>
        <property>
          <name>ENABLE_SHMEM</name>
          <value>!OFF</value>
        </property>
      </activation>
      <modules>
        <module>shmem</module>
      </modules>
    </profile>
  </profiles>
</project>
