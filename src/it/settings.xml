<?xml version="1.0" encoding="UTF-8"?>
<!-- The tests have a local repository of their own, which takes what it can from the developer's. -->
<settings>
  <profiles>
    <profile>
      <id>it</id>
      <repositories>
        <repository>
          <id>developer</id>
          <url>@localRepositoryUrl@</url>
          <releases><checksumPolicy>ignore</checksumPolicy></releases>
          <snapshots><enabled>false</enabled></snapshots>
        </repository>
      </repositories>
      <pluginRepositories>
        <pluginRepository>
          <id>developer</id>
          <url>@localRepositoryUrl@</url>
          <releases><checksumPolicy>ignore</checksumPolicy></releases>
          <snapshots><enabled>false</enabled></snapshots>
        </pluginRepository>
      </pluginRepositories>
    </profile>
  </profiles>
  <activeProfiles>
    <activeProfile>it</activeProfile>
  </activeProfiles>
</settings>
