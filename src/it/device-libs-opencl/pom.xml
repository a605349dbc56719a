<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>it</groupId>
  <artifactId>quick</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.rocmbitcode</groupId>
        <artifactId>rocm-bitcode-maven-plugin</artifactId>
        <version>@project.version@</version>
        <configuration>
          <language>opencl</language>
          <gpuTargets>amdgcn</gpuTargets>
          <fileName>{name}.bc</fileName>
          <includes>
            <include>*.cl</include>
            <include>*.ll</include>
          </includes>
          <compilerArguments>
            <arg>-cl-std=CL2.0</arg>
            <arg>-cl-no-stdinc</arg>
            <arg>-Xclang</arg>
            <arg>-finclude-default-header</arg>
          </compilerArguments>
          <sourceSets>
            <sourceSet>
              <includes><include>native_*.cl</include></includes>
              <compilerArguments><arg>-fapprox-func</arg></compilerArguments>
            </sourceSet>
          </sourceSets>
          <deviceLibraries>external</deviceLibraries>
          <exportLinkage>linkonce_odr</exportLinkage>
          <exportVisibility>protected</exportVisibility>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
