<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tieout</groupId>
    <artifactId>tieout-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <!-- No code: Store and Definitions share a package, which two jars cannot do on the module path. -->
  <artifactId>tieout-store</artifactId>
  <name>Tieout store</name>
  <description>The store, together with the SQLite driver that a store in a file needs.</description>

  <properties>
    <module.name>dev.tieout.store.sqlite</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tieout</groupId>
      <artifactId>tieout-store-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>${sqlite.version}</version>
    </dependency>
  </dependencies>
</project>
