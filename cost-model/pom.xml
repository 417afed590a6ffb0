<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.plansim</groupId>
    <artifactId>plansim-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>plansim-cost-model</artifactId>
  <description>Catalog, statistics, size estimates, cost and schedule.</description>

  <properties>
    <not.a.library>false</not.a.library>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.plansim</groupId>
      <artifactId>plansim-base</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
