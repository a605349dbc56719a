<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.rocmbitcode.examples</groupId>
  <artifactId>ring</artifactId>
  <version>1.0.0-SNAPSHOT</version>
  <packaging>rocm-bitcode</packaging>

  <description>The bitcode of a project that CMake builds.</description>

  <properties>
    <!-- For Maven alone. CMake passes its own values. -->
    <rocm.gpuTargets>gfx90a, gfx1030</rocm.gpuTargets>
    <rocm.ifHazardFound>fail</rocm.ifHazardFound>
    <RING_SIZE>1000</RING_SIZE>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.rocmbitcode</groupId>
        <artifactId>rocm-bitcode-maven-plugin</artifactId>
        <version>0.1.0-SNAPSHOT</version>
        <extensions>true</extensions>
        <configuration>
          <configuredHeaders>
            <configuredHeader>
              <template>cmake/config.h.in</template>
              <name>ring/config.h</name>
            </configuredHeader>
          </configuredHeaders>
          <exportHeaders>ring/ring.h</exportHeaders>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
