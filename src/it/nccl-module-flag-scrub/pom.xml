<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>it</groupId>
  <artifactId>nccl</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <rocm.gpuTargets>gfx90a</rocm.gpuTargets>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.rocmbitcode</groupId>
        <artifactId>rocm-bitcode-maven-plugin</artifactId>
        <version>@project.version@</version>
        <configuration>
          <prebuilt>
            <file>src/main/ir/flags.ll</file>
          </prebuilt>
          <stripModuleFlags>nvvm-reflect-ftz</stripModuleFlags>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
