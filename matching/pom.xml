<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tieout</groupId>
    <artifactId>tieout-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tieout-matching</artifactId>
  <name>Tieout matching</name>
  <description>Reconciliations: statuses, rules, decisions, history, reasons and suggestions.</description>

  <properties>
    <module.name>dev.tieout.matching</module.name>
    <!-- A try here runs SQL, or a whole workflow. -->
    <tries.default>120</tries.default>
    <tries.mutation>15</tries.mutation>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tieout</groupId>
      <artifactId>tieout-sql-validation</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tieout</groupId>
      <artifactId>tieout-test-support</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tieout</groupId>
      <artifactId>tieout-embedded-adapter</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tieout</groupId>
      <artifactId>tieout-jdbc-adapter</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.15</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
