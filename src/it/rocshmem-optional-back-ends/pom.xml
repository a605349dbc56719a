<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>it</groupId>
  <artifactId>rocshmem</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <rocm.gpuTargets>gfx90a:xnack-; gfx90a:xnack+; gfx1030</rocm.gpuTargets>
    <USE_IPC>ON</USE_IPC>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.rocmbitcode</groupId>
        <artifactId>rocm-bitcode-maven-plugin</artifactId>
        <version>@project.version@</version>
        <configuration>
          <fileName>librocshmem_device_{target}.bc</fileName>
          <codeObjectVersions>none</codeObjectVersions>
          <exports>rocshmem_*</exports>
          <compilerArguments>
            <arg>-Wall</arg>
            <arg>-Wextra</arg>
          </compilerArguments>
          <includeDirectories>
            <includeDirectory>${MPI_INCLUDE_DIR}</includeDirectory>
          </includeDirectories>
          <ifToolchainMissing>skip</ifToolchainMissing>
          <ifNoGpuTargets>skip</ifNoGpuTargets>
          <sourceSets>
            <sourceSet>
              <enabled>${USE_IPC}</enabled>
              <directory>src/main/hip/ipc</directory>
              <defines><define>USE_IPC</define></defines>
            </sourceSet>
            <sourceSet>
              <enabled>${USE_RO}</enabled>
              <directory>src/main/hip/ro</directory>
              <defines><define>USE_RO</define></defines>
            </sourceSet>
            <sourceSet>
              <enabled>${USE_GDA}</enabled>
              <directory>src/main/hip/gda</directory>
              <defines><define>USE_GDA</define></defines>
              <sourceSets>
                <sourceSet>
                  <enabled>${GDA_MLX5}</enabled>
                  <directory>src/main/hip/gda/mlx5</directory>
                  <defines><define>GDA_MLX5</define></defines>
                </sourceSet>
                <sourceSet>
                  <enabled>${GDA_BNXT}</enabled>
                  <directory>src/main/hip/gda/bnxt</directory>
                  <defines><define>GDA_BNXT</define></defines>
                </sourceSet>
                <sourceSet>
                  <enabled>${GDA_IONIC}</enabled>
                  <directory>src/main/hip/gda/ionic</directory>
                  <defines><define>GDA_IONIC</define></defines>
                </sourceSet>
              </sourceSets>
            </sourceSet>
          </sourceSets>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
