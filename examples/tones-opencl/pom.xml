<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.rocmbitcode.examples</groupId>
  <artifactId>tones</artifactId>
  <version>1.0.0-SNAPSHOT</version>
  <packaging>rocm-bitcode</packaging>

  <description>Tone curves for images, in OpenCL C, also as C arrays for a program to embed.</description>

  <properties>
    <!-- A property, so that -Drocm.gpuTargets overrides it. -->
    <rocm.gpuTargets>gfx90a, gfx1030</rocm.gpuTargets>
    <rocm.ifHazardFound>fail</rocm.ifHazardFound>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.rocmbitcode</groupId>
        <artifactId>rocm-bitcode-maven-plugin</artifactId>
        <version>0.1.0-SNAPSHOT</version>
        <extensions>true</extensions>
        <configuration>
          <language>opencl</language>
          <compilerArguments>
            <arg>-cl-std=CL2.0</arg>
          </compilerArguments>
          <exportHeaders>tones.h</exportHeaders>
          <extraFormats>c-source</extraFormats>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
