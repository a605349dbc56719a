<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.rocmbitcode.examples</groupId>
  <artifactId>rocm-toolchain</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <description>Packs this machine's ROCm, for builds that name it in toolchainArtifact.</description>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.rocmbitcode</groupId>
        <artifactId>rocm-bitcode-maven-plugin</artifactId>
        <version>0.1.0-SNAPSHOT</version>
        <executions>
          <execution>
            <goals>
              <goal>toolchain-package</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
