<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tieout</groupId>
    <artifactId>tieout-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tieout-snowflake-adapter</artifactId>
  <name>Tieout snowflake-adapter</name>
  <description>Runs queries on a host's Snowflake connection. The host brings the driver, 3.x or 4.x.</description>

  <properties>
    <module.name>dev.tieout.snowflake</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tieout</groupId>
      <artifactId>tieout-jdbc-adapter</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
