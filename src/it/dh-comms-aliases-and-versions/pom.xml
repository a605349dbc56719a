<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>it</groupId>
  <artifactId>dh_comms_dev</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <rocm.gpuTargets>gfx90a, gfx942, gfx1030, cdna2=gfx90a, cdna3=gfx942</rocm.gpuTargets>
    <rocm.codeObjectVersions>5, 6</rocm.codeObjectVersions>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.rocmbitcode</groupId>
        <artifactId>rocm-bitcode-maven-plugin</artifactId>
        <version>@project.version@</version>
        <configuration>
          <sourceDirectory>src/main/include</sourceDirectory>
          <includes>
            <include>dh_comms_dev.h</include>
          </includes>
          <fileName>{name}_{target}_co{cov}.bc</fileName>
          <stripAttributes>target-cpu</stripAttributes>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- LLVM 15 has neither gfx942 nor version 6. -->
      <id>llvm-15</id>
      <activation>
        <property>
          <name>rocm.path</name>
          <value>/usr</value>
        </property>
      </activation>
      <properties>
        <rocm.gpuTargets>gfx90a, gfx1030, cdna2=gfx90a</rocm.gpuTargets>
        <rocm.codeObjectVersions>5</rocm.codeObjectVersions>
      </properties>
    </profile>
  </profiles>
</project>
