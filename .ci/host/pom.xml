<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- A project that knows Tieout only as installed artifacts. -->
  <groupId>example</groupId>
  <artifactId>host</artifactId>
  <version>1</version>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.tieout</groupId>
        <artifactId>tieout-bom</artifactId>
        <version>0.1.0-SNAPSHOT</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>dev.tieout</groupId>
      <artifactId>tieout-matching</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tieout</groupId>
      <artifactId>tieout-checks</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tieout</groupId>
      <artifactId>tieout-snowflake-adapter</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>spring-boot</id>
      <activation>
        <property>
          <name>boot.version</name>
        </property>
      </activation>
      <dependencyManagement>
        <dependencies>
          <dependency>
            <groupId>org.springframework.boot</groupId>
            <artifactId>spring-boot-dependencies</artifactId>
            <version>${boot.version}</version>
            <type>pom</type>
            <scope>import</scope>
          </dependency>
        </dependencies>
      </dependencyManagement>
    </profile>
    <profile>
      <id>everything</id>
      <dependencies>
        <dependency>
          <groupId>dev.tieout</groupId>
          <artifactId>tieout-embedded-adapter</artifactId>
        </dependency>
        <dependency>
          <groupId>dev.tieout</groupId>
          <artifactId>tieout-reports</artifactId>
        </dependency>
        <dependency>
          <groupId>dev.tieout</groupId>
          <artifactId>tieout-store</artifactId>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>definitions</id>
      <dependencies>
        <dependency>
          <groupId>dev.tieout</groupId>
          <artifactId>tieout-store-core</artifactId>
        </dependency>
      </dependencies>
    </profile>
    <!-- Takes its version from Spring Boot. -->
    <profile>
      <id>postgres</id>
      <dependencies>
        <dependency>
          <groupId>org.postgresql</groupId>
          <artifactId>postgresql</artifactId>
        </dependency>
      </dependencies>
    </profile>
  </profiles>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
