<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.plansim</groupId>
    <artifactId>plansim-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>plansim-scenarios</artifactId>
  <description>Scenario files, their runner and snapshots, and JUnit 5 support.</description>

  <properties>
    <not.a.library>false</not.a.library>
    <no.public.api>false</no.public.api>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.plansim</groupId>
      <artifactId>plansim-planner</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
